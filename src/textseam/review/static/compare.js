// Compare: coders and methods side by side, and the gold that is settled from them.

import { act, ask } from "./actions.js";
import { get, save, say } from "./api.js";
import { change, forget, same, undo } from "./changes.js";
import { badge, counted, fill, h, note } from "./dom.js";
import { leaveDraft, setDraft } from "./draft.js";
import { bind } from "./keys.js";
import { coder, documentList, mergedBreaks, prose, showDocuments, toggled, Units } from "./units.js";

export const openCompare = (root) => new CompareView(root).start();

const figure = (value) => (value === null || value === undefined ? "–" : value.toFixed(2));

class CompareView {
  main = h("main.wide");
  head = h("div.head.sticky");
  list = documentList(describe, (item) => this.open(item));

  constructor(root) {
    fill(root, h("aside", this.list.element), this.main);
  }

  async start() {
    await showDocuments(this.list, await get("documents"));
  }

  /** A coder who has not finished should not see the others by a slip of the finger. */
  open(item) {
    forget();
    if (!coder.name || item.coders.includes(coder.name)) return this.compare(item);
    const anyway = h(
      "button",
      { onclick: () => act(() => this.compare(item)) },
      "Show them anyway",
    );
    const why = `${coder.name} has not finished this document, and the others' breaks would sway the coding.`;
    fill(this.main, note(h("h2", "Finish coding first"), h("p", why), anyway));
    bind(["Document", this.list.keys]);
  }

  async compare({ id }) {
    [this.text, this.comparison] = await Promise.all([
      get("document", { id }),
      get("comparison", { document: id }),
    ]);
    this.units = new Units(
      this.text.units,
      (unit) => this.row(unit),
      (offset) => this.toggle(offset),
    );
    fill(this.main, h("article.card.comparison", this.head, this.units.rows));
    this.main.scrollTop = 0;
    this.propose(this.comparison.gold);
    this.units.resume();
    bind(
      ["Gold break here", { " ": () => this.units.toggle() }],
      ["Paragraph", { ArrowUp: () => this.units.move(-1), ArrowDown: () => this.units.move(1) }],
      ["Next dispute", { d: () => this.nextDispute() }],
      ["Settle as shown", { Enter: () => this.settle() }],
      ["Unsettle", { x: () => this.unsettle() }],
      ["Document", this.list.keys],
      ["Undo", { u: () => (this.isEdited ? this.untoggle() : undo()) }],
    );
  }

  toggle(offset) {
    this.toggles.push(offset);
    this.propose(toggled(this.gold, offset));
  }

  untoggle() {
    const offset = this.toggles.pop();
    this.propose(toggled(this.gold, offset));
    this.units.go(this.text.units.findIndex(({ start }) => start === offset));
  }

  isDisputed(start) {
    return new Set(this.comparison.coders.map(({ offsets }) => offsets.includes(start))).size > 1;
  }

  nextDispute() {
    const disputes = this.text.units.flatMap(({ start }, index) =>
      this.isDisputed(start) ? [index] : [],
    );
    this.units.go(
      disputes.find((index) => index > this.units.cursor) ?? disputes[0] ?? this.units.cursor,
    );
  }

  get isEdited() {
    return !same(this.gold, this.comparison.gold);
  }

  /** Only on the page, until it is settled. */
  propose(offsets) {
    this.gold = offsets;
    if (!this.isEdited) this.toggles = [];
    const draft = { save: () => this.settle(), discard: () => this.propose(this.comparison.gold) };
    setDraft(this.isEdited && { name: "Your change to the gold", ...draft });
    this.draw();
  }

  async settle() {
    const { coders, settled } = this.comparison;
    if (!coders.length && !settled) {
      const why = "Nobody has finished coding this document, so the gold would be yours alone.";
      await ask("Settle without coders?", why, [{ label: "Settle anyway" }]);
    }
    await this.store({ offsets: this.gold });
  }

  async unsettle() {
    if (!this.comparison.settled) return say("This gold is not settled");
    await leaveDraft();
    await this.store({});
  }

  /** A gold that is not settled is `{}`. */
  store(wanted) {
    const [{ id: document, text_hash }, { cursor }] = [this.text, this.units];
    const valueOf = ({ gold, settled }) => (settled ? { offsets: gold } : {});
    const proposed = this.comparison.gold;
    const record = {
      name: "the gold",
      read: async () => valueOf(await get("comparison", { document })),
      write: async (gold, seen) => {
        if (gold.offsets) await save("PUT", "gold", { document, text_hash, ...gold, seen });
        else await save("DELETE", "gold", { document, seen });
        return gold;
      },
      describe: ({ offsets }, other) =>
        offsets ? this.units.describe(offsets, other.offsets ?? []) : h("p", "Not settled"),
      merge: (seen, { offsets: theirs }, { offsets: mine }) =>
        theirs && mine && { offsets: mergedBreaks(seen.offsets ?? proposed, theirs, mine) },
      show: async (_, isUndone) => {
        this.comparison = await get("comparison", { document });
        this.list.current.settled = this.comparison.settled;
        this.list.draw();
        this.propose(this.comparison.gold);
        if (isUndone) this.units.go(cursor);
      },
    };
    return change(record, valueOf(this.comparison), wanted);
  }

  row({ start, html }) {
    const cell =
      (kind) =>
      ({ name, offsets }) =>
        h(`i.${kind}.${offsets.includes(start) ? "cut" : ""}`, { title: name });
    const { coders, methods } = this.comparison;
    const paragraph = h(`div.text.${this.isDisputed(start) ? "disputed" : ""}`, prose(html));
    return [paragraph, h("i.gold"), coders.map(cell("person")), methods.map(cell("method"))];
  }

  draw() {
    const { coders, methods, agreement } = this.comparison;
    const column = ({ name, kappa }) =>
      h("div.column", { title: name }, h("b", name), h("span.quiet", figure(kappa)));
    const figures = agreement
      ? [
          tile("Cohen's kappa", agreement.cohen_kappa),
          tile("Pooled kappa", agreement.pooled_kappa),
          tile("Boundary similarity", agreement.boundary_similarity),
        ]
      : h("p.quiet", "Agreement needs two finished codings.");
    fill(
      this.head,
      h("header", h("h2", this.text.id), this.state()),
      h(
        "div.columns",
        h("div.figures", figures),
        h("div.column", h("b", "Gold"), h("span.quiet", "kappa")),
        [...coders, ...methods].map(column),
      ),
    );
    this.units.mark(this.gold);
  }

  state() {
    const { coders, settled } = this.comparison;
    if (this.isEdited) return badge("not saved yet: Enter settles it", "warm");
    if (settled) return badge("✓ gold settled", "good");
    return badge(coders.length ? "gold proposed by majority" : "no coder has finished", "warm");
  }
}

const tile = (name, value) => h("div", h("b", figure(value)), h("span.quiet", name));

const describe = ({ coders, settled }) =>
  h("div.quiet", counted(coders.length, "coder"), settled && h("span.tick", " · ✓ settled"));
