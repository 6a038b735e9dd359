// A report's cut while it is being edited.

import { clamp } from "./dom.js";

/** `seams` holds, for each role but the first, its first sentence. A role without any is absent. */
export class Cut {
  constructor(parts, sentences, { roles, offsets }) {
    this.sentences = sentences;
    this.order = roles[0] === parts.at(-1) ? parts.toReversed() : parts;
    const startOf = (role) =>
      sentences.findIndex(({ start }) => start >= offsets[roles.indexOf(role) - 1]);
    this.seams = this.order.slice(1).map((_, seam) => {
      const next = this.order.slice(seam + 1).find((role) => roles.includes(role));
      return next ? startOf(next) : sentences.length;
    });
  }

  /** Seams in the way are pushed along. */
  place(seam, sentence) {
    const at = clamp(sentence, 1, this.sentences.length);
    this.seams = this.seams.map((own, other) =>
      other === seam ? at : other < seam ? Math.min(own, at) : Math.max(own, at),
    );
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

  equals({ roles, offsets }) {
    return JSON.stringify(this.label) === JSON.stringify({ roles, offsets });
  }
}
