// Reports: accept or move each cut, and retrain.

import { act, bind, blocking, remember, undo } from "./actions.js";
import { get, save, say } from "./api.js";
import { Cut } from "./cut.js";
import { badge, counted, field, fill, gauge, h, metadata, meter, note, reveal } from "./dom.js";
import { List } from "./list.js";

const FILTERS = {
  "To check": (item) => !item.labelled,
  Changed: (item) => item.changed,
  Checked: (item) => item.labelled,
};
const HUES = [28, 220, 295, 70, 340];
const SOLUTION_HUE = 165;

export const openReports = (root, project) => new ReportsView(root, project.parts).load("To check");

class ReportsView {
  tabs = h("div.tabs");
  main = h("main");
  search = field("Find by id or opening words", () => act(() => this.filterBy(this.filter)));
  list = new List({ label: "Reports", height: 58, row, open: (item) => this.open(item) });

  constructor(root, parts) {
    this.parts = parts;
    fill(root, h("aside", this.tabs, this.search, this.list.element), this.main);
    const edit = (action) => () => this.report && action();
    const move = (step) => edit(() => this.place(this.seam, this.cut.seams[this.seam] + step));
    bind(
      ["Accept", { Enter: edit(() => this.accept()) }],
      ["Move the cut", { ArrowUp: move(-1), ArrowDown: move(1) }],
      parts.length > 2 && ["Next cut", { c: edit(() => this.nextSeam()) }],
      [`No ${parts.at(-1)}`, { n: edit(() => this.acceptUnsolved()) }],
      parts.length === 2 && ["Swap", { s: edit(() => this.swap()) }],
      ["Report", this.list.keys],
      ["Clear", { x: edit(() => this.store(null)) }],
      ["Undo", { u: undo }],
      ["Retrain", { r: () => this.retrain() }],
      ["Find", { "/": () => this.search.focus() }],
    );
  }

  async load(filter) {
    this.items = await get("reports");
    await this.filterBy(filter);
  }

  /** A report stays in the list when it gets checked, so that ← leads back to it. */
  filterBy(filter) {
    this.filter = filter;
    const words = this.search.value.trim().toLowerCase();
    const matches = ({ id, opening }) => `${id} ${opening}`.toLowerCase().includes(words);
    return this.list.show(this.items.filter(words ? matches : FILTERS[filter]));
  }

  async open(item) {
    this.report = item && (await get("report", { id: item.id }));
    this.cut =
      item && new Cut(this.parts, this.report.sentences, this.report.label ?? this.report.guess);
    this.seam = 0;
    this.main.scrollTop = 0;
    this.draw();
  }

  place(seam, sentence) {
    this.seam = seam;
    this.cut.place(seam, sentence);
    this.draw();
  }

  /** A click moves the nearest cut. */
  pick(sentence) {
    const distances = this.cut.seams.map((at) => Math.abs(at - sentence));
    this.place(distances.indexOf(Math.min(...distances)), sentence);
  }

  nextSeam() {
    this.seam = (this.seam + 1) % this.cut.seams.length;
    this.draw();
  }

  swap() {
    this.cut.order = this.cut.order.toReversed();
    this.draw();
  }

  acceptUnsolved() {
    this.cut.order = this.parts;
    this.place(this.cut.seams.length - 1, Infinity);
    return this.accept();
  }

  accept() {
    return this.store(this.cut.label, this.list.index + 1);
  }

  async store(label, next = this.list.index) {
    const { report, list } = this;
    const [items, index] = [list.items, list.index];
    const write = async (wanted, shown) => {
      const { id, text_hash } = report;
      await (wanted
        ? save("PUT", "label", { id, text_hash, ...wanted })
        : save("DELETE", "label", { id }));
      for (const among of [items, this.items])
        among.find((item) => item.id === id).labelled = Boolean(wanted);
      await list.show(items, shown);
    };
    await write(label, next);
    remember(() => write(report.label, index));
  }

  async retrain() {
    const { labels, changed } = await blocking("Retraining…", () => save("POST", "retrain"));
    this.search.value = "";
    await this.load(changed ? "Changed" : "To check");
    say(`Learnt from ${counted(labels, "label")}: ${counted(changed, "cut")} changed`, "good");
  }

  draw() {
    fill(
      this.tabs,
      Object.keys(FILTERS).map((name) => this.tab(name)),
    );
    if (!this.report)
      return fill(this.main, note(h("h2", "No reports here"), "Choose another list, or retrain."));
    const parts = this.cut.parts.map((part, index) => [
      index > 0 && this.seamLine(index - 1),
      this.part(part),
    ]);
    fill(this.main, h("article.card.report", this.header(), parts, metadata(this.report.metadata)));
    reveal(this.main.querySelector(".seam.active"));
  }

  tab(name) {
    const onclick = () => act(() => ((this.search.value = ""), this.filterBy(name)));
    const count = this.items.filter(FILTERS[name]).length.toLocaleString("en");
    return h("button", { onclick, ariaPressed: name === this.filter }, h("b", count), name);
  }

  header() {
    const { id, guess, label } = this.report;
    const isEdited = !this.cut.equals(label ?? guess);
    const guessed = [
      guess.flags.map((flag) => badge(flag.replace("_", " "))),
      guess.confidence !== null && gauge(guess.confidence),
    ];
    const state = isEdited
      ? badge("not saved yet", "warm")
      : label
        ? badge("✓ checked", "good")
        : guessed;
    return h("header", h("h2", id), state);
  }

  seamLine(seam) {
    return h(`div.seam.${seam === this.seam ? "active" : ""}`);
  }

  part({ role, first, end }) {
    const sentences = this.report.sentences
      .slice(first, end)
      .map((s, index) => this.sentence(s, first + index));
    const element = h(
      "section.part",
      h("h3", role),
      h("div", sentences.length ? sentences : h("p.quiet", "None")),
    );
    const isLast = role === this.parts.at(-1);
    element.style.setProperty(
      "--hue",
      isLast ? SOLUTION_HUE : HUES[this.parts.indexOf(role) % HUES.length],
    );
    return element;
  }

  sentence({ start, text }, index) {
    const { before } = this.report.guess;
    const wasWhole = index === 0 && before?.offsets.length === 0;
    const former = wasWhole ? "was not cut" : before?.offsets.includes(start) && "the cut was here";
    const onclick = () => getSelection().isCollapsed && act(() => this.pick(index));
    return h("p.sentence", { onclick, dir: "auto" }, former && badge(former, "former"), text);
  }
}

function row({ id, opening, confidence, labelled }) {
  const state = labelled ? h("span.tick", "✓") : confidence !== null && meter(confidence);
  return [h("div.line", h("b", id), state), h("div.quiet", opening)];
}
