// What keys and clicks do. Actions run one after another, so quick typing loses nothing.

import { say } from "./api.js";
import { fill, h } from "./dom.js";

const NAMES = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", " ": "Space" };
const ALIASES = { k: "ArrowUp", j: "ArrowDown", h: "ArrowLeft", l: "ArrowRight" };

let queue = Promise.resolve();
let waiting = 0;
let isBlocked = false;
let bound = new Map();
let undoings = [];

export function act(action, { always = false } = {}) {
  if (isBlocked && !always) return;
  document.body.ariaBusy = ++waiting > 0;
  queue = queue
    .then(action)
    .catch((error) => say(error.message, "bad"))
    .finally(() => (document.body.ariaBusy = --waiting > 0));
}

/** For long work. Keys pressed meanwhile would act on something that nobody has seen. */
export async function blocking(message, work) {
  isBlocked = true;
  const cover = document.body.appendChild(h("div.cover", h("p", message)));
  try {
    return await work();
  } finally {
    cover.remove();
    isBlocked = false;
  }
}

export const remember = (undoing) => undoings.push(undoing);
export const forget = () => (undoings = []);

export async function undo() {
  if (!undoings.length) return say("Nothing to undo");
  await undoings.at(-1)();
  undoings.pop();
  say("Undone", "good");
}

/** Each group is `[label, {key: action, ...}]`. The footer shows them, as buttons too. */
export function bind(...groups) {
  groups = groups.filter(Boolean);
  bound = new Map(groups.flatMap(([, actions]) => Object.entries(actions)));
  const button = (label, key) =>
    h(
      "button",
      { onclick: () => act(bound.get(key)), ariaLabel: `${label} (${key})` },
      NAMES[key] ?? key,
    );
  const hint = ([label, actions]) =>
    h(
      "label",
      Object.keys(actions).map((key) => button(label, key)),
      label,
    );
  fill(document.getElementById("keys"), groups.map(hint));
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.key === "Escape") target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input, textarea")) return;
  if (target.matches("a, button") && [" ", "Enter"].includes(event.key)) return;
  if (/^[1-5]$/.test(event.key))
    return document.getElementById("views").children[event.key - 1].click();
  const key = ALIASES[event.key] ?? event.key;
  if (!bound.has(key)) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) act(bound.get(key));
});

// After a click, Enter should still mean what the footer says.
document.addEventListener(
  "click",
  (event) => event.detail && event.target.closest("a, button")?.blur(),
);
