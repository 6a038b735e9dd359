// Saving and undoing, without erasing what another window has saved meanwhile.
//
// A record is one thing on the server, such as a label or a case. It has
//   name                    for messages
//   read()                  its value now
//   write(value, seen)      stores the value if `seen` is still there, and gives what it stored
//   describe(value, other)  an element that shows a value, beside another
//   merge(seen, a, b)       if two changes can be joined: the value with both
//   show(value, isUndone)   puts the value on the page; after an undo, in sight

import { ask } from "./actions.js";
import { say } from "./api.js";
import { leaveDraft, setDraft } from "./draft.js";

const CONFLICT = 409;

let undoings = [];

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const forget = () => (undoings = []);

/** Whether it was saved: the person may prefer the other window's. */
export async function change(record, seen, wanted) {
  const { now, replaced, isSaved } = await saveOver(record, seen, wanted);
  setDraft(null);
  if (isSaved && !same(now, replaced)) undoings.push([record, now, replaced]);
  await record.show(now, false);
  return isSaved;
}

export async function undo() {
  await leaveDraft();
  if (!undoings.length) return say("Nothing to undo");
  const [record] = undoings.at(-1);
  const { now, isSaved } = await saveOver(...undoings.at(-1));
  undoings.pop();
  if (isSaved) say(`Undone: ${record.name}`, "good");
  await record.show(now, true);
}

async function saveOver(record, seen, mine) {
  try {
    return { now: await record.write(mine, seen), replaced: seen, isSaved: true };
  } catch (error) {
    const theirs = error.status === CONFLICT ? await record.read() : seen;
    if (same(theirs, seen)) throw error;
    const chosen = same(theirs, mine) ? mine : await choose(record, seen, theirs, mine);
    if (chosen !== theirs || same(theirs, mine)) return saveOver(record, theirs, chosen);
    say("Kept what the other window saved");
    return { now: theirs, isSaved: false };
  }
}

function choose(record, seen, theirs, mine) {
  const choice = (label, value, other) => ({ label, value, content: record.describe(value, other) });
  const choices = [choice("Keep theirs", theirs, mine), choice("Keep mine", mine, theirs)];
  const both = record.merge?.(seen, theirs, mine);
  if (both) choices.push(choice("Keep both changes", both, both));
  say("Not saved: another window changed it first", "warm");
  const text = `Someone has changed ${record.name} since you opened it. Yours is not saved yet.`;
  return ask("Changed in another window", text, choices);
}
