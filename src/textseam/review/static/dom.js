// Elements are built, never parsed, so that a user's text can't become markup.

/** `h("p.quiet", {onclick}, "text", child)`. The properties may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  return fill(element, children);
}

/** Replace the children. Lists are flattened, and false or null ones left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

export const badge = (text, tone = "") => h(`span.badge.${tone}`, text);
export const note = (...children) => h("div.note", children);
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const reveal = (element) => element?.scrollIntoView({ block: "nearest" });

export function meter(share, selector = "span.meter") {
  const element = h(selector);
  element.style.setProperty("--share", `${100 * share}%`);
  return element;
}

export const gauge = (share) => h("span.gauge", meter(share), `${Math.round(100 * share)}%`);

export function metadata(fields) {
  const shown = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== "");
  return h(
    "ul.metadata",
    given.map(([name, value]) => h("li", h("span.quiet", name), " ", shown(value))),
  );
}

/** A field that hands its text to `submit` at Enter, and gives the keyboard back to the page. */
export function field(placeholder, submit) {
  const input = h("input", { placeholder, ariaLabel: placeholder, spellcheck: false });
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    input.blur();
    submit(input.value.trim());
  };
  return input;
}
