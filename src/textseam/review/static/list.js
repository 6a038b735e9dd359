// The list at the side. Only the rows in sight exist, so thousands cost nothing.

import { act } from "./actions.js";
import { clamp, fill, h } from "./dom.js";
import { leaveDraft } from "./draft.js";

export class List {
  items = [];
  index = 0;
  #rows = h("div", { role: "listbox" });
  element = h("div.list", { onscroll: () => this.draw(), tabIndex: -1 }, this.#rows);

  /** `row(item)` gives a row's content, and `open(item)` shows the item, or that there is none. */
  constructor({ label, height, row, open }) {
    Object.assign(this, { height, row, open });
    this.#rows.ariaLabel = label;
    new ResizeObserver(() => this.#reveal()).observe(this.element);
  }

  get current() {
    return this.items[this.index];
  }

  async show(items, index = 0) {
    await leaveDraft();
    this.items = items;
    this.#rows.style.height = `${items.length * this.height}px`;
    return this.go(index);
  }

  async go(wanted) {
    await leaveDraft();
    const index = clamp(wanted, 0, this.items.length - 1);
    await this.open(this.items[index]);
    this.index = index;
    this.#reveal();
  }

  /** The selected row, with its neighbours as far as there is room. */
  #reveal() {
    const { scrollTop, clientHeight } = this.element;
    const [top, spare] = [this.index * this.height, clientHeight - this.height];
    const margin = clamp(spare / 2, 0, this.height);
    this.element.scrollTop = clamp(scrollTop, top - spare + margin, top - margin);
    this.draw();
  }

  /** The keys that step through the list. */
  get keys() {
    return { ArrowLeft: () => this.go(this.index - 1), ArrowRight: () => this.go(this.index + 1) };
  }

  draw() {
    const first = Math.max(Math.floor(this.element.scrollTop / this.height) - 5, 0);
    const seen = this.items.slice(first, first + this.element.clientHeight / this.height + 12);
    fill(
      this.#rows,
      seen.map((item, offset) => this.#row(item, first + offset)),
    );
  }

  #row(item, index) {
    const onclick = () => act(() => this.go(index));
    const row = h(
      "div.row",
      { role: "option", ariaSelected: index === this.index, onclick },
      this.row(item),
    );
    Object.assign(row.style, { top: `${index * this.height}px`, height: `${this.height}px` });
    return row;
  }
}
