// Reports: accept or correct each cut or fix, and retrain.

import { act, blocking } from "./actions.js";
import { get, save, say } from "./api.js";
import { change, same, undo } from "./changes.js";
import { Cut } from "./cut.js";
import { counted, field, fill, h, metadata, meter, note } from "./dom.js";
import { leaveDraft, setDraft } from "./draft.js";
import { bind, focusing } from "./keys.js";
import { List } from "./list.js";
import { keepPlace, place } from "./place.js";
import { caseTrouble, reportHeader } from "./report-card.js";
import { chooseSeam, seamNotice } from "./seams.js";
import { reveal } from "./sight.js";
import { Thread } from "./thread.js";

const FILTERS = {
  "To check": (item) => !item.labelled,
  Changed: (item) => item.changed,
  Checked: (item) => item.labelled,
};

export const openReports = (root, project) => new ReportsView(root, project).load(place());

class ReportsView {
  tabs = h("div.tabs");
  notice = h("div");
  main = h("main");
  search = field("Find by id or words", (find) =>
    act(() => this.browse({ filter: this.filter, find })),
  );
  list = new List({ label: "Reports", height: 58, row, open: (item) => this.open(item) });

  constructor(root, project) {
    this.project = project;
    fill(root, h("aside", this.notice, this.tabs, this.search, this.list.element), this.main);
  }

  async load(place) {
    this.items = new Map((await get("reports")).map((item) => [item.id, item]));
    const seams = await get("seams");
    const compare = async () => {
      await leaveDraft();
      await chooseSeam(seams, this.project.parts);
      await this.retrain();
    };
    fill(
      this.notice,
      seamNotice(seams, () => act(compare)),
    );
    this.search.value = place.find ?? "";
    await this.browse(place);
  }

  /** A report stays in the list when it gets checked, so that ← leads back to it. */
  async browse({ filter, find = "", id }) {
    await leaveDraft();
    filter = Object.hasOwn(FILTERS, filter) ? filter : "To check";
    const found = find && (await get("reports", { query: find }));
    const items = found
      ? found.map((item) => this.items.get(item.id) ?? item)
      : [...this.items.values()].filter((item) => FILTERS[filter](item) || item.id === id);
    Object.assign(this, { filter, find });
    await this.list.show(
      items,
      items.findIndex((item) => item.id === id),
    );
    if (id && !this.items.has(id)) say(`This project has no report ${id}`, "bad");
  }

  async open(item) {
    const { id } = item ?? {};
    [this.report, this.cases] = item
      ? await Promise.all([get("report", { id }), this.casesOf(id)])
      : [];
    keepPlace({ id, filter: this.filter, find: this.find });
    this.main.scrollTop = 0;
    this.reset();
    this.bindKeys();
  }

  /** Reports can be checked even while the case base is out of reach. */
  casesOf(report) {
    const failed = (error) => (say(`The case base can't be read: ${error.message}`, "bad"), []);
    return this.project.cases ? get("outcomes", { report }).catch(failed) : [];
  }

  editorOf(report, label) {
    const { parts } = this.project;
    const Editor = report.messages.length && parts.length === 2 ? Thread : Cut;
    return new Editor(parts, report, label ?? report.guess);
  }

  reset() {
    this.editor = this.report && this.editorOf(this.report, this.report.label);
    this.opened = this.editor?.label;
    this.draw();
  }

  get isEdited() {
    return !same(this.editor?.label, this.opened);
  }

  bindKeys() {
    const [{ parts }, isThread] = [this.project, this.editor instanceof Thread];
    const ifOpen = (action) => () => this.report && action();
    const edit = (name, step) => ifOpen(() => this.edit(name, step));
    const acceptUnsolved = async () => (await this.edit("leaveUnsolved"), this.accept());
    bind(
      ["Accept", { Enter: ifOpen(() => this.accept()) }],
      [
        isThread ? "Pick the fix" : "Move the cut",
        { ArrowUp: edit("move", -1), ArrowDown: edit("move", 1) },
      ],
      parts.length > 2 && ["Next cut", { c: edit("nextSeam") }],
      [`No ${isThread ? "fix" : parts.at(-1)}`, { n: ifOpen(acceptUnsolved) }],
      parts.length === 2 && !isThread && ["Swap", { s: edit("swap") }],
      ["Report", this.list.keys],
      ["Clear", { x: ifOpen(() => this.store(null)) }],
      ["Undo", { u: () => (this.isEdited ? this.reset() : undo()) }],
      ["Retrain", { r: () => this.retrain() }],
      ["Find", { "/": focusing(this.search) }],
    );
  }

  async edit(method, argument) {
    await this.editor[method]?.(argument);
    this.draw();
  }

  async accept() {
    if (await this.store(this.editor.label)) await this.list.go(this.list.index + 1);
  }

  async store(label) {
    const { id } = this.report;
    const isSaved = await change(this.record(), this.report.label, label);
    const trouble = isSaved && label && caseTrouble(this.cases);
    if (trouble) say(`Saved ${id}, but not in the case base: ${trouble}`, "bad");
    return isSaved;
  }

  /** The label of the open report, for changes.js. */
  record() {
    const { report, filter, find } = this;
    const [{ id, text_hash }, { items, index }] = [report, this.list];
    return {
      name: `the label of ${id}`,
      read: async () => (await get("report", { id })).label,
      write: (label, seen) =>
        label
          ? save("PUT", "label", { id, text_hash, ...label, seen: seen ?? {} })
          : save("DELETE", "label", { id, seen: seen ?? {} }).then(() => null),
      describe: (label) =>
        h("div.report", label ? this.editorOf(report, label).summary() : "Not checked"),
      show: (label, isUndone) => {
        for (const item of [items[index], this.items.get(id) ?? {}]) item.labelled = Boolean(label);
        Object.assign(this, { filter, find });
        if (isUndone) this.search.value = find;
        return this.list.show(items, index);
      },
    };
  }

  async retrain() {
    await leaveDraft();
    const { labels, changed } = await blocking("Retraining…", async () => {
      const counts = await save("POST", "retrain");
      await this.load(counts.changed ? { filter: "Changed" } : { filter: this.filter });
      return counts;
    });
    say(`Learnt from ${counted(labels, "label")}: ${counted(changed, "report")} changed`, "good");
  }

  draw() {
    const { report, editor, isEdited } = this;
    const draft = { save: () => this.store(editor.label), discard: () => this.reset() };
    setDraft(isEdited && { name: `Your correction of ${report.id}`, ...draft });
    fill(
      this.tabs,
      Object.keys(FILTERS).map((name) => this.tab(name)),
    );
    if (!report) return fill(this.main, this.find ? noneFound() : noneLeft());
    const text = editor.draw((at) => act(() => editor === this.editor && this.edit("pick", at)));
    const header = reportHeader(report, this.cases, isEdited);
    fill(this.main, h("article.card.report", header, text, metadata(report.metadata)));
    reveal(this.main.querySelector(".active"));
  }

  tab(filter) {
    const onclick = () => act(async () => (await this.browse({ filter }), (this.search.value = "")));
    const count = [...this.items.values()].filter(FILTERS[filter]).length.toLocaleString("en");
    const ariaPressed = filter === this.filter && !this.find;
    return h("button", { onclick, ariaPressed }, h("b", count), filter);
  }
}

const noneFound = () => note(h("h2", "No report has all of these words"), "Try fewer.");
const noneLeft = () => note(h("h2", "No reports here"), "Choose another list, or retrain.");

function row({ id, opening, confidence, labelled }) {
  const state = labelled ? h("span.tick", "✓") : confidence !== null && meter(confidence);
  return [h("div.line", h("b", id), state), h("div.quiet", opening)];
}
