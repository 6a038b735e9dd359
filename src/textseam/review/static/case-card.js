// One case, as a search shows it.

import { act } from "./actions.js";
import { get } from "./api.js";
import { badge, counted, h, metadata, part } from "./dom.js";
import { messageCard } from "./messages.js";
import { addressOf, viewName } from "./place.js";

export const PARTS = ["problem", "solution"];

const LISTED_AT_ONCE = 20;

/** `report` is an address and `revise` a function, where there are such. */
export function caseCard(match, { report, revise }) {
  const header = h(
    "header",
    h("h2", match.id),
    match.revised && badge("revised", "good"),
    match.close === false && badge("not close"),
    report && h("a.button", { href: report }, "Open its report"),
    revise && h("button", { onclick: revise }, "Revise"),
  );
  return h(
    "article.card",
    header,
    caseTexts(match),
    match.count > 1 && sameFix(match),
    match.messages && thread(match),
    metadata(match.metadata),
  );
}

export const caseTexts = (match) =>
  PARTS.map((role) =>
    part(
      role,
      match[role]
        ? h("p", { dir: "auto" }, marked(match[role], match.matched_words))
        : h("p.quiet", "None, so no search offers this case"),
    ),
  );

function marked(text, words = []) {
  return text
    .split(/([\p{L}\p{M}\p{N}]+)/u)
    .map((piece) => (words.includes(piece.toLowerCase()) ? h("mark", piece) : piece));
}

function sameFix({ id, count, same_solution }) {
  const [ids, list] = [[id, ...same_solution], h("ul")];
  const line = ({ id, problem }) =>
    h("li", h("a", { href: addressOf(viewName(), { query: id }) }, id), " ", problem);
  const extend = async () => {
    const next = ids.slice(list.children.length).slice(0, LISTED_AT_ONCE);
    list.append(...(await Promise.all(next.map((id) => get("case", { id })))).map(line));
    more.hidden = list.children.length === ids.length;
  };
  const more = h("button", { onclick: () => act(extend), hidden: true }, "Show more");
  const ontoggle = () => act(() => list.children.length || extend());
  return h("details.same", { ontoggle }, h("summary", `fixed ${count} cases`), list, more);
}

function thread({ messages, fix_message }) {
  const cards = messages.map((one, at) => messageCard(one, at, { isFix: at === fix_message }));
  return h("details", h("summary", `thread of ${counted(messages.length, "message")}`), cards);
}
