// Cases: search the case base, and revise a case. It needs no project.

import { act, actAlone } from "./actions.js";
import { get } from "./api.js";
import { caseCard } from "./case-card.js";
import { caseRecord, revisionCard } from "./case-revision.js";
import { change, undo } from "./changes.js";
import { clamp, field, fill, h, note } from "./dom.js";
import { leaveDraft } from "./draft.js";
import { bind, focusing, onSeen, typing } from "./keys.js";
import { keepNumber, keepPlace, keptNumber, place } from "./place.js";
import { reveal } from "./sight.js";

const NOT_FOUND = 404;

/**
 * The page needs `#status` and `#keys`, and the address may name a `query`, which can be an id.
 * `reportLinks(ids)` gives a map from the ids of cases to the addresses of their reports.
 */
export const openCases = (root, options = {}) => new CasesView(root, options).start();

class CasesView {
  cursor = 0;
  results = h("div");
  search = field("Describe the problem", (query) => act(() => this.find(query)));

  constructor(root, { readOnly = false, reportLinks = () => new Map() }) {
    Object.assign(this, { readOnly, reportLinks });
    fill(root, h("main.cases", h("div.sticky", this.search), this.results));
  }

  async start() {
    const { query = "" } = place();
    const move = (step) => () => (this.select(this.cursor + step), reveal(this.card));
    const revise = () => this.edit(this.cursor);
    bind(
      ["Search", { "/": focusing(this.search) }],
      ["Case", { ArrowUp: move(-1), ArrowDown: move(1) }],
      !this.readOnly && ["Revise", { e: typing(onSeen(() => this.card, revise)) }],
      !this.readOnly && ["Undo", { u: undo }],
    );
    this.search.value = query;
    if (!query) this.search.focus();
    keepPlace({ query });
    await this.find(query, keptNumber("cursor"));
  }

  get card() {
    return this.cards[this.cursor];
  }

  async find(query, cursor = 0) {
    await leaveDraft();
    const matches = query ? await matchesFor(query) : [];
    const links = matches.length && (await this.reportLinks(matches.map(({ id }) => id)));
    this.show({ query, matches, links }, cursor);
  }

  show(found, cursor) {
    const { query, matches } = (this.found = found);
    keepPlace({ query });
    this.cards = matches.map((_, index) => this.shownCard(index));
    const isFar = matches.every(({ close }) => close === false);
    fill(this.results, query ? isFar && nothingClose() : welcome(), this.cards);
    this.select(cursor);
    reveal(this.card);
  }

  select(index) {
    this.card?.classList.remove("cursor");
    this.cursor = clamp(index, 0, this.cards.length - 1);
    this.card?.classList.add("cursor");
    keepNumber("cursor", this.cursor);
  }

  shownCard(index) {
    const match = this.found.matches[index];
    const card = caseCard(match, {
      report: this.found.links.get(match.id),
      revise: !this.readOnly && (() => actAlone(() => this.edit(index))),
    });
    card.onpointerdown = () => this.select(index);
    return card;
  }

  /** The other cards stay as they are, and so does a revision that is being typed in one. */
  replace(index, card) {
    this.cards[index].replaceWith(card);
    this.cards[index] = card;
    this.select(index);
    reveal(card);
  }

  async edit(index) {
    if (!this.cards[index].querySelector("textarea")) {
      await leaveDraft();
      this.results.querySelector(".card:has(textarea)")?.close();
      this.replace(index, this.editedCard(index));
    }
    [...this.card.querySelectorAll("textarea")].at(-1).focus();
  }

  editedCard(index) {
    const { found } = this;
    const match = found.matches[index];
    const close = () => this.replace(index, this.shownCard(index));
    const record = caseRecord(match.id, (stored, isUndone) => {
      Object.assign(match, stored);
      if (!isUndone) return close();
      this.search.value = found.query;
      this.show(found, index);
    });
    const card = revisionCard(match, (seen, wanted) => change(record, seen, wanted), close);
    return Object.assign(card, { close, onpointerdown: () => this.select(index) });
  }
}

/** By id too, since no search offers a case that has no solution yet. */
async function matchesFor(query) {
  const unknown = (error) => (error.status === NOT_FOUND ? null : Promise.reject(error));
  const [named, found] = await Promise.all([
    get("case", { id: query }).catch(unknown),
    get("cases", { query, top: 10 }),
  ]);
  return named ? [named, ...found.filter(({ id, close }) => close && id !== named.id)] : found;
}

const welcome = () =>
  note(
    h("h2", "What fixed this last time?"),
    "Describe a problem, or give a case's id, and press Enter. Esc or ↓ leaves the box.",
  );

const nothingClose = () => note(h("h2", "Nothing is close"), "Try other words.");
