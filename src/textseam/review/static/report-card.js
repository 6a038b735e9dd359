// What stands around a report's text: its state in a reader's words, and the way to its case.

import { badge, gauge, h } from "./dom.js";
import { addressOf } from "./place.js";

const SUBJECT_LINES = 5; // of a thread's question, which stays in sight above its answers
const FLAGS = {
  marked: "cut at the writer's own heading",
  no_solution: "seems unsolved",
  solution_first: "the solution comes first",
  missing_part: "a part is missing",
  too_short: "too short to cut",
  empty: "has no text",
};

export function reportHeader({ id, guess, label, messages, status }, cases, isEdited) {
  const guessed = [
    guess.flags.map((flag) => flag in FLAGS && badge(FLAGS[flag])),
    guess.confidence !== null && gauge(guess.confidence, "The chance that this guess is right"),
  ];
  const saved = label ? badge("✓ checked", "good") : guessed;
  const caseLink = ({ id }) =>
    h("a.button", { href: addressOf("cases", { query: id }) }, "Open its case");
  const subject = messages[0]?.text.trim().split(/\n+/, SUBJECT_LINES).join(" · ");
  const trouble = label && caseTrouble(cases);
  return h(
    "header.sticky",
    h("h2", id),
    status && badge(`${status} in the tracker`),
    isEdited ? badge("not saved yet", "warm") : saved,
    cases.slice(0, 1).map(caseLink),
    subject && h("div.subject.quiet", { dir: "auto" }, subject),
    trouble && h("div.trouble.warm", `The case base doesn't have this correction: ${trouble}.`),
  );
}

/** Why a correction has not reached the report's case, if it has not. */
export function caseTrouble(cases) {
  const { id, state } = cases.find(({ state }) => state !== "agrees") ?? {};
  return {
    revised: `case ${id} was revised by hand, and keeps its own words`,
    other_text: `case ${id} was made from another version of this text`,
    private: `the fix is in a private note, which case ${id} leaves out`,
    differs: `case ${id} says otherwise; accept again to correct it`,
  }[state];
}
