// Compare: coders and methods side by side, and the gold that is settled from them.

import { act, bind, forget, remember, undo } from "./actions.js";
import { get, save } from "./api.js";
import { badge, counted, fill, h, note } from "./dom.js";
import { coder, documentList, showDocuments, toggled, Units } from "./units.js";

export const openCompare = (root) => new CompareView(root).start();

const figure = (value) => (value === null || value === undefined ? "–" : value.toFixed(2));

class CompareView {
  main = h("main.wide");
  head = h("div.head");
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
    const toggle = (offset) => this.store(toggled(this.comparison.gold, offset));
    this.units = new Units(this.text.units, (unit) => this.row(unit), toggle);
    fill(this.main, h("article.card.comparison", this.head, this.units.rows));
    this.main.scrollTop = 0;
    this.draw();
    bind(
      ["Gold break here", { " ": () => this.units.toggle() }],
      ["Paragraph", { ArrowUp: () => this.units.move(-1), ArrowDown: () => this.units.move(1) }],
      ["Next dispute", { d: () => this.nextDispute() }],
      ["Settle as shown", { Enter: () => this.store(this.comparison.gold) }],
      ["Document", this.list.keys],
      ["Undo", { u: undo }],
    );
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

  async store(offsets) {
    const [{ gold, settled }, cursor] = [this.comparison, this.units.cursor];
    await this.write(offsets);
    remember(() => (this.units.go(cursor), this.write(settled ? gold : null)));
  }

  async write(offsets) {
    const { id, text_hash } = this.text;
    await (offsets
      ? save("PUT", "gold", { document: id, text_hash, offsets })
      : save("DELETE", "gold", { document: id }));
    this.comparison = await get("comparison", { document: id });
    this.list.current.settled = this.comparison.settled;
    this.list.draw();
    this.draw();
  }

  row({ start, text }) {
    const cell =
      (kind) =>
      ({ name, offsets }) =>
        h(`i.${kind}.${offsets.includes(start) ? "cut" : ""}`, { title: name });
    const { coders, methods } = this.comparison;
    const paragraph = h(
      `p.${this.isDisputed(start) ? "disputed" : ""}`,
      { dir: "auto" },
      h("span", text),
    );
    return [paragraph, h("i.gold"), coders.map(cell("person")), methods.map(cell("method"))];
  }

  draw() {
    const { coders, methods, agreement, gold, settled } = this.comparison;
    const column = ({ name, kappa }) =>
      h("div.column", { title: name }, h("b", name), h("span.quiet", figure(kappa)));
    const figures = agreement
      ? [
          tile("Cohen's kappa", agreement.cohen_kappa),
          tile("Pooled kappa", agreement.pooled_kappa),
          tile("Boundary similarity", agreement.boundary_similarity),
        ]
      : h("p.quiet", "Agreement needs two finished codings.");
    const state = settled
      ? badge("✓ gold settled", "good")
      : badge("gold proposed by majority", "warm");
    fill(
      this.head,
      h("header", h("h2", this.text.id), state),
      h(
        "div.columns",
        h("div.figures", figures),
        h("div.column", h("b", "Gold"), h("span.quiet", "kappa:")),
        [...coders, ...methods].map(column),
      ),
    );
    this.units.mark(gold);
  }
}

const tile = (name, value) => h("div", h("b", figure(value)), h("span.quiet", name));

const describe = ({ coders, settled }) =>
  h("div.quiet", counted(coders.length, "coder"), settled && h("span.tick", " · ✓ settled"));
