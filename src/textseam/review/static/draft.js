// The change that is on the page but not yet on disk. Nothing drops it without asking.

import { ask } from "./actions.js";
import { say, unsay } from "./api.js";

const UNSAVED = "Not saved yet";

let draft = null;

/** `{name, save, discard}`, or something false when nothing is unsaved. */
export function setDraft(unsaved) {
  draft = unsaved;
  if (draft) say(UNSAVED, "warm");
  else unsay(UNSAVED);
}

/** To be awaited by whatever would put something else in the draft's place. */
export async function leaveDraft() {
  if (!draft) return;
  const finish = await ask("Save your change?", `${draft.name} is not saved yet.`, [
    { label: "Save", value: draft.save, isDefault: true },
    { label: "Discard", value: draft.discard },
  ]);
  await finish();
}

addEventListener("beforeunload", (event) => draft && event.preventDefault());
