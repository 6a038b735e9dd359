// Cases: search the case base, and revise a case.

import { act, bind, remember, undo } from "./actions.js";
import { get, save } from "./api.js";
import { badge, clamp, field, fill, h, metadata, note, reveal } from "./dom.js";

const PARTS = ["problem", "solution"];

export const openCases = (root) => new CasesView(root);

class CasesView {
  matches = [];
  cursor = 0;
  results = h(
    "div",
    note(
      h("h2", "What fixed this last time?"),
      "Describe a problem, or give a case's id, and press Enter.",
    ),
  );
  search = field("Describe the problem", (query) => query && act(() => this.find(query)));

  constructor(root) {
    fill(root, h("main.cases", h("div.sticky", this.search), this.results));
    this.search.focus();
    const move = (step) => () => this.matches.length && this.go(this.cursor + step);
    bind(
      ["Search", { "/": () => (this.search.focus(), this.search.select()) }],
      ["Case", { ArrowUp: move(-1), ArrowDown: move(1) }],
      ["Revise", { e: () => this.matches.length && this.edit(this.cursor) }],
      ["Undo", { u: undo }],
    );
  }

  /** By id too, since no search offers a case that has no solution yet. */
  async find(query) {
    const [named, found] = await Promise.all([
      get("case", { id: query }).catch(() => null),
      get("cases", { query, top: 10 }),
    ]);
    this.matches = named ? [named, ...found.filter(({ id }) => id !== named.id)] : found;
    this.go(0);
  }

  go(index) {
    this.cursor = clamp(index, 0, this.matches.length - 1);
    this.cards = this.matches.map((match, number) => this.card(match, number));
    const isFar = this.matches.every(({ close }) => close === false);
    fill(this.results, isFar && note(h("h2", "Nothing is close"), "Try other words."), this.cards);
    reveal(this.cards[this.cursor]);
  }

  card(match, index) {
    const { id, revised, count, close } = match;
    const badges = [
      revised && badge("revised", "good"),
      count > 1 && badge(`fixed ${count} cases`),
      close === false && badge("not close"),
    ];
    const revise = h("button", { onclick: () => act(() => this.edit(index)) }, "Revise");
    const parts = PARTS.map((role) =>
      part(role, h("p", { dir: "auto" }, marked(match[role], match.matched_words))),
    );
    return h(
      `article.card.${index === this.cursor ? "cursor" : ""}`,
      h("header", h("h2", id), badges, revise),
      parts,
      metadata(match.metadata),
    );
  }

  edit(index) {
    this.go(index);
    const match = this.matches[index];
    const areas = PARTS.map((role) =>
      h("textarea", { value: match[role], ariaLabel: role, dir: "auto" }),
    );
    const store = () =>
      act(() => this.store(match, { problem: areas[0].value, solution: areas[1].value }));
    const cancel = () => act(() => this.go(index));
    const buttons = [
      h("button", { onclick: cancel }, "Cancel"),
      h("button.primary", { onclick: store }, "Save (Ctrl+Enter)"),
    ];
    const parts = PARTS.map((role, number) => part(role, areas[number]));
    const card = fill(
      this.cards[index],
      h("header", h("h2", match.id)),
      parts,
      h("div.buttons", buttons),
    );
    card.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) store();
      if (key === "Escape") cancel();
    };
    areas[1].focus();
    reveal(card.lastChild);
  }

  async store(match, texts) {
    const write = async (wanted) => {
      Object.assign(match, await save("PATCH", "case", { id: match.id, ...wanted }));
      this.go(this.cursor);
    };
    const { problem, solution } = match;
    await write(texts);
    remember(() => write({ problem, solution }));
  }
}

const part = (role, content) => h(`section.part.${role}`, h("h3", role), content);

function marked(text, words = []) {
  return text
    .split(/([\p{L}\p{M}\p{N}]+)/u)
    .map((piece) => (words.includes(piece.toLowerCase()) ? h("mark", piece) : piece));
}
