// Elements are built, never parsed, so that a user's text can't become markup.

import { dismissError } from "./api.js";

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
export const part = (role, content) => h(`section.part.${role}`, h("h3", role), content);
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function meter(share, selector = "span.meter") {
  const element = h(selector);
  element.style.setProperty("--share", `${100 * share}%`);
  return element;
}

export const gauge = (share, title) =>
  h("span.gauge", { title }, meter(share), `${Math.round(100 * share)}%`);

export function metadata(fields) {
  const shown = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== "");
  return h(
    "ul.metadata",
    given.map(([name, value]) => h("li", h("span.quiet", name), " ", shown(value))),
  );
}

/** Hands its text to `submit` at Enter, and keeps the keyboard until Esc or ↓. */
export function field(placeholder, submit) {
  const input = h("input", { placeholder, ariaLabel: placeholder, spellcheck: false });
  input.onfocus = () => input.select();
  input.onkeydown = (event) => {
    if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault(); // or Enter would also answer a question that it brings up
    if (event.key === "ArrowDown") return input.blur();
    dismissError();
    submit(input.value.trim());
  };
  return input;
}

/** For a click on text, which is not the end of selecting some. */
export const unlessSelecting = (handle) => () => getSelection().isCollapsed && handle();
