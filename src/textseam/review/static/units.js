// What the two views of documents share: the coder, the list, and a cursor between paragraphs.

import { act } from "./actions.js";
import { clamp, counted, h, unlessSelecting } from "./dom.js";
import { onSeen } from "./keys.js";
import { List } from "./list.js";
import { keepNumber, keepPlace, keptNumber, place } from "./place.js";
import { reveal } from "./sight.js";

const OPENING = 80; // characters of a paragraph, to tell a break by

export const coder = {
  get name() {
    return sessionStorage.getItem("coder") ?? "";
  },
  set name(name) {
    sessionStorage.setItem("coder", name);
  },
};

/** Both views show the same document. */
export function documentList(describe, open) {
  const row = (item) => [h("b", { title: item.id }, item.id.split(/[\\/]/).at(-1)), describe(item)];
  const keep = ({ id }) => ["documents", "compare"].forEach((view) => keepPlace({ id }, view));
  return new List({ label: "Documents", height: 58, row, open: (item) => (keep(item), open(item)) });
}

export const showDocuments = (list, items) =>
  list.show(
    items,
    items.findIndex(({ id }) => id === place().id),
  );

/** The one place where HTML is parsed: the server has escaped all of the document's text in it. */
export const prose = (html) => Object.assign(h("div.prose"), { innerHTML: html });

const sorted = (offsets) => [...new Set(offsets)].sort((a, b) => a - b);

export const toggled = (offsets, offset) =>
  offsets.includes(offset) ? offsets.filter((at) => at !== offset) : sorted([...offsets, offset]);

/** The breaks that either has added, without those that either has taken away. */
export const mergedBreaks = (seen, theirs, mine) =>
  sorted([...theirs, ...mine]).filter(
    (at) => !seen.includes(at) || (theirs.includes(at) && mine.includes(at)),
  );

/** A row for each unit. The cursor stands on the gap above one, and so never on the first. */
export class Units {
  cursor = 1;
  #gap = h("span.gap");

  constructor(units, content, toggle) {
    this.units = units;
    const toggleHere = () => toggle(units[this.cursor].start);
    this.toggle = onSeen(() => units.length > 1 && this.#gap, toggleHere);
    const click = (index) => index && act(() => (this.go(index), toggleHere()));
    this.rows = units.map((unit, index) =>
      h("div.unit", { onclick: unlessSelecting(() => click(index)) }, content(unit)),
    );
  }

  /** Once the rows are on the page. */
  resume() {
    this.go(keptNumber("cursor"));
  }

  go(index) {
    if (this.rows.length < 2) return;
    this.rows[this.cursor].classList.remove("cursor");
    this.cursor = clamp(index, 1, this.rows.length - 1);
    this.rows[this.cursor].classList.add("cursor");
    this.rows[this.cursor].append(this.#gap);
    keepNumber("cursor", this.cursor);
    reveal(this.#gap);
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

  /** The breaks in words. Those that `others` lacks stand out. */
  describe(offsets, others) {
    const line = ({ start, text }) =>
      h("li", h(others.includes(start) ? "span" : "mark", text.slice(0, OPENING)));
    const lines = this.units.filter(({ start }) => offsets.includes(start)).map(line);
    return h("div", counted(offsets.length, "break"), lines.length > 0 && ", before:", h("ul", lines));
  }
}
