// The keys of the view that is open, and the footer that shows them.

import { act, actAlone } from "./actions.js";
import { say } from "./api.js";
import { fill, h } from "./dom.js";
import { isInSight, reveal, revealAgain } from "./sight.js";

const NAMES = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", " ": "Space" };
const ALIASES = { k: "ArrowUp", j: "ArrowDown", h: "ArrowLeft", l: "ArrowRight" };

let bound = new Map();

const run = (action) => (action.start ?? act)(action);

/** An action that goes to a search box at once, since the next keys are meant for that. */
export const focusing = (input) =>
  Object.assign(() => (input.focus(), input.select()), { start: (action) => action() });

/** An action that opens a text field. */
export const typing = (action) => Object.assign(action, { start: actAlone });

/** An action on the element that `find` gives. If that is off screen, the key only shows it. */
export const onSeen = (find, action) => () => {
  const element = find();
  if (!element || isInSight(element)) return element && action();
  reveal(element);
  say("This is the one selected; press the key again", "warm");
};

/** Each group is `[label, {key: action, ...}]`. The footer shows them, as buttons too. */
export function bind(...groups) {
  groups = groups.filter(Boolean);
  bound = new Map(groups.flatMap(([, actions]) => Object.entries(actions)));
  const button = (label, key) =>
    h(
      "button",
      { onclick: () => run(bound.get(key)), ariaLabel: `${label} (${key})` },
      NAMES[key] ?? key,
    );
  const hint = ([label, actions]) =>
    h(
      "label",
      Object.keys(actions).map((key) => button(label, key)),
      label,
    );
  const footer = document.getElementById("keys");
  const height = footer.offsetHeight;
  if (fill(footer, groups.map(hint)).offsetHeight > height) revealAgain();
}

/** Whether the key is meant for the page, and not for a field, a button or the browser. */
export function isShortcut({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog")) return false;
  if (target.matches("a, button, summary")) return ![" ", "Enter"].includes(key);
  return !target.matches("input, textarea, select");
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.matches("input, a, button")) event.target.blur();
  const key = ALIASES[event.key] ?? event.key;
  if (!isShortcut(event) || !bound.has(key)) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) run(bound.get(key));
});

// After a click, Enter should still mean what the footer says.
document.addEventListener(
  "click",
  (event) => event.detail && event.target.closest("a, button, summary")?.blur(),
);
