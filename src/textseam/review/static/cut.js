// A plain report's cut while it is being edited. thread.js has the same for a thread.

import { badge, clamp, h, unlessSelecting } from "./dom.js";

const HUES = [28, 220, 295, 70, 340];
const SOLUTION_HUE = 165;

/** `seams` holds, for each role but the first, its first sentence. A role without any is absent. */
export class Cut {
  seam = 0; // the one that the keys move

  constructor(roles, report, label) {
    const { sentences } = report;
    Object.assign(this, { roles, sentences, before: report.guess.before });
    this.order = label.roles[0] === roles.at(-1) ? roles.toReversed() : roles;
    const startOf = (role) =>
      sentences.findIndex(({ start }) => start >= label.offsets[label.roles.indexOf(role) - 1]);
    this.seams = this.order.slice(1).map((_, seam) => {
      const next = this.order.slice(seam + 1).find((role) => label.roles.includes(role));
      return next ? startOf(next) : sentences.length;
    });
  }

  /** Seams in the way are pushed along. */
  place(seam, sentence) {
    const at = clamp(sentence, 1, this.sentences.length);
    this.seam = seam;
    this.seams = this.seams.map((own, other) =>
      other === seam ? at : other < seam ? Math.min(own, at) : Math.max(own, at),
    );
  }

  move(step) {
    this.place(this.seam, this.seams[this.seam] + step);
  }

  /** A click moves the nearest cut. */
  pick(sentence) {
    const distances = this.seams.map((at) => Math.abs(at - sentence));
    this.place(distances.indexOf(Math.min(...distances)), sentence);
  }

  nextSeam() {
    this.seam = (this.seam + 1) % this.seams.length;
  }

  swap() {
    this.order = this.order.toReversed();
  }

  leaveUnsolved() {
    this.order = this.roles;
    this.place(this.seams.length - 1, Infinity);
  }

  get parts() {
    const edges = [0, ...this.seams, this.sentences.length];
    return this.order.map((role, index) => ({ role, first: edges[index], end: edges[index + 1] }));
  }

  get label() {
    const present = this.parts.filter(({ first, end }, index) => first < end || !index);
    const offsets = present.slice(1).map(({ first }) => this.sentences[first].start);
    return { roles: present.map(({ role }) => role), offsets };
  }

  /** `.active` marks what the keys move, and `onpick` gets the index of a sentence. */
  draw(onpick) {
    return this.parts.map((part, index) => [
      index > 0 && h(`div.seam.${index - 1 === this.seam ? "active" : ""}`),
      this.#part(part, onpick),
    ]);
  }

  summary() {
    return this.parts.map((part) => this.#part(part, () => {}));
  }

  #part({ role, first, end }, onpick) {
    const sentences = this.sentences
      .slice(first, end)
      .map((sentence, index) => this.#sentence(sentence, first + index, onpick));
    const element = h(
      "section.part",
      h("h3", role),
      h("div", sentences.length ? sentences : h("p.quiet", "None")),
    );
    const isLast = role === this.roles.at(-1);
    const hue = isLast ? SOLUTION_HUE : HUES[this.roles.indexOf(role) % HUES.length];
    element.style.setProperty("--hue", hue);
    return element;
  }

  #sentence({ start, text }, index, onpick) {
    const wasWhole = index === 0 && this.before?.offsets.length === 0;
    const wasHere = this.before?.offsets.includes(start);
    const former = wasWhole ? "was not cut" : wasHere && "the cut was here";
    const onclick = unlessSelecting(() => onpick(index));
    return h("p.sentence", { onclick, dir: "auto" }, former && badge(former, "former"), text);
  }
}
