// Revising a case: the form, and how its texts are saved.

import { act } from "./actions.js";
import { get, save, say } from "./api.js";
import { caseTexts, PARTS } from "./case-card.js";
import { h, part } from "./dom.js";
import { leaveDraft, setDraft } from "./draft.js";

const textsBy = (textOf) => Object.fromEntries(PARTS.map((role) => [role, textOf(role)]));
const valueOf = ({ problem, solution, revised, version }) => ({ problem, solution, revised, version });

/** The record of changes.js. */
export const caseRecord = (id, show) => ({
  name: `case ${id}`,
  read: async () => valueOf(await get("case", { id })),
  write: async ({ problem, solution, revised }, { version }) =>
    valueOf(await save("PATCH", "case", { id, problem, solution, revised, version })),
  describe: (value) => h("div", caseTexts(value)),
  merge(seen, theirs, mine) {
    const changed = (role) => new Set([theirs[role], mine[role]].filter((t) => t !== seen[role]));
    const joined = (role) => (changed(role).size ? [...changed(role)].join("\n\n") : seen[role]);
    return { ...textsBy(joined), revised: true };
  },
  show,
});

/** `store(seen, wanted)` saves the texts, and `close()` puts the case back in the form's place. */
export function revisionCard(match, store, close) {
  const seen = valueOf(match);
  const areas = textsBy((role) =>
    h("textarea", { value: seen[role], ariaLabel: role, dir: "auto" }),
  );
  const opened = textsBy((role) => areas[role].value.trim()); // with the browser's line ends
  const isEdited = (role) => areas[role].value.trim() !== opened[role];
  const discard = () => (setDraft(null), close());

  function submit() {
    if (!PARTS.some(isEdited)) return (discard(), say("Nothing was changed"));
    const texts = textsBy((role) => (isEdited(role) ? areas[role].value.trim() : seen[role]));
    if (isEdited("problem") && !texts.problem) throw new Error("Not saved: a case needs a problem");
    return store(seen, { ...texts, revised: true });
  }

  const whileOpen = (action) => () => act(() => card.isConnected && action());
  const finish = whileOpen(submit);
  const cancel = whileOpen(() => (PARTS.some(isEdited) ? leaveDraft() : close()));
  const card = h(
    "article.card",
    h("header", h("h2", match.id)),
    PARTS.map((role) => part(role, areas[role])),
    h(
      "div.buttons",
      h("button", { onclick: cancel }, "Cancel"),
      h("button.primary", { onclick: finish }, "Save (Ctrl+Enter)"),
    ),
  );
  const draft = { name: `Your revision of ${match.id}`, save: submit, discard };
  card.oninput = () => setDraft(PARTS.some(isEdited) && draft);
  card.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) finish();
    if (event.key === "Escape") (event.preventDefault(), cancel());
  };
  return card;
}
