// What the two views of documents share: the coder, the list, and a cursor between paragraphs.

import { act } from "./actions.js";
import { clamp, h, reveal } from "./dom.js";
import { List } from "./list.js";

export const coder = {
  get name() {
    return sessionStorage.getItem("coder") ?? "";
  },
  set name(name) {
    sessionStorage.setItem("coder", name);
  },
};

let lastOpened; // so that both views show the same document

export function documentList(describe, open) {
  const row = (item) => [h("b", { title: item.id }, item.id.split(/[\\/]/).at(-1)), describe(item)];
  return new List({
    label: "Documents",
    height: 58,
    row,
    open: (item) => ((lastOpened = item.id), open(item)),
  });
}

export const showDocuments = (list, items) =>
  list.show(
    items,
    items.findIndex(({ id }) => id === lastOpened),
  );

export const toggled = (offsets, offset) =>
  offsets.includes(offset) ? offsets.filter((other) => other !== offset) : [...offsets, offset];

/** A row for each unit. The cursor stands on the gap above one, and so never on the first. */
export class Units {
  cursor = 1;

  constructor(units, content, toggle) {
    this.units = units;
    this.toggle = () => units.length > 1 && toggle(units[this.cursor].start);
    const click = (index) =>
      index && getSelection().isCollapsed && act(() => (this.go(index), this.toggle()));
    this.rows = units.map((unit, index) =>
      h("div.unit", { onclick: () => click(index) }, content(unit)),
    );
    this.rows[1]?.classList.add("cursor");
  }

  go(index) {
    if (this.rows.length < 2) return;
    this.rows[this.cursor].classList.remove("cursor");
    this.cursor = clamp(index, 1, this.rows.length - 1);
    this.rows[this.cursor].classList.add("cursor");
    reveal(this.rows[this.cursor]);
  }

  move(step) {
    this.go(this.cursor + step);
  }

  mark(offsets) {
    const breaks = new Set(offsets);
    this.rows.forEach((row, index) =>
      row.classList.toggle("break", breaks.has(this.units[index].start)),
    );
  }
}
