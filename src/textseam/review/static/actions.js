// Actions run one after another, so quick typing loses nothing.

import { say } from "./api.js";
import { h } from "./dom.js";

let queue = Promise.resolve();
let waiting = 0;
let blocks = 0;
let round = 0; // what waits from an earlier round was meant for a page that has not come about

/** Ends an action at the person's own wish, and so with no message. */
export class Cancelled extends Error {}

export function act(action, { always = false } = {}) {
  if (blocks && !always) return;
  const own = round;
  document.body.ariaBusy = ++waiting > 0;
  queue = queue
    .then(() => (always || own === round) && action())
    .catch((error) => (round++, error instanceof Cancelled || say(error.message, "bad")))
    .finally(() => (document.body.ariaBusy = --waiting > 0));
}

/** For an action that changes what keys mean. Those that come too early are ignored. */
export function actAlone(action, options) {
  act(action, options);
  blocks++;
  act(() => blocks--, { always: true });
}

/** For long work. Keys pressed meanwhile would act on something that nobody has seen. */
export async function blocking(message, work) {
  blocks++;
  const cover = document.body.appendChild(h("div.cover", h("p", message)));
  try {
    return await work();
  } finally {
    cover.remove();
    blocks--;
  }
}

/** Gives the `value` of the choice that is made. Each has a `label`, and may show `content`. */
export async function ask(title, text, choices) {
  const { promise, resolve } = Promise.withResolvers();
  const button = (choice) =>
    h(
      `button.${choice.isDefault ? "primary" : ""}`,
      { onclick: () => resolve(choice), autofocus: Boolean(choice.isDefault) },
      choice.label,
    );
  const cancel = h("button", { onclick: () => resolve(), autofocus: true }, "Cancel");
  const shown = choices.filter(({ content }) => content);
  const dialog = h(
    "dialog",
    { oncancel: () => resolve(), onclose: () => resolve(), ariaLabel: title },
    h("h2", title),
    h("p", text),
    h(
      "div.choices",
      shown.map((choice) => h("section", button(choice), choice.content)),
    ),
    h("div.buttons", choices.filter(({ content }) => !content).map(button), cancel),
  );
  document.body.appendChild(dialog).showModal();
  dialog.scrollTop = 0;
  document.body.ariaBusy = false;
  const chosen = await promise;
  document.body.ariaBusy = true;
  dialog.close();
  dialog.remove();
  round++;
  if (!chosen) throw new Cancelled();
  return chosen.value;
}
