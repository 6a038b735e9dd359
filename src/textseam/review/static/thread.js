// A thread's fix while it is being picked. cut.js has the same for a plain report.

import { get } from "./api.js";
import { badge, clamp, h, unlessSelecting } from "./dom.js";
import { messageCard } from "./messages.js";

const spansIn = ({ start, end }, fix = []) => fix.filter(([from, to]) => from < end && to > start);

/** One past the last message stands for "no fix". */
export class Thread {
  constructor(roles, report, { roles: found, offsets, fix = [] }) {
    Object.assign(this, { roles, id: report.id, messages: report.messages });
    this.before = report.guess.before;
    this.label = this.opened = { roles: found, offsets, fix };
    this.openedAt = this.at = this.#indexOf(fix);
  }

  #indexOf(fix) {
    const index = this.messages.findIndex((message) => spansIn(message, fix.slice(0, 1)).length);
    return index < 0 ? this.messages.length : index;
  }

  move(step) {
    let at = this.at + step;
    while (this.messages[at]?.text.trim() === "") at += step;
    return at >= 0 && this.pick(clamp(at, 0, this.messages.length));
  }

  /** The server tells its sentences. Picking the selected one drops other messages from the fix. */
  async pick(message) {
    const isSpread = new Set(this.label.fix.map((span) => this.#indexOf([span]))).size > 1;
    if (message === this.openedAt && !(isSpread && message === this.at)) this.label = this.opened;
    else if (message < this.messages.length) this.label = await get("fix", { id: this.id, message });
    else this.label = { roles: this.roles.slice(0, 1), offsets: [], fix: [] };
    this.at = message;
  }

  leaveUnsolved() {
    return this.pick(this.messages.length);
  }

  /** `.active` marks what the keys move, and `onpick` gets the index of a message. */
  draw(onpick) {
    const wasAt = this.before && this.#indexOf(this.before.fix ?? []);
    const former = (index, text) => index === wasAt && badge(text, "former");
    const cards = [
      ...this.messages.map((_, index) => this.#message(index, former(index, "the fix was here"))),
      h(
        "section.message.reply.none",
        h("header", h("b", "No fix"), former(this.messages.length, "the former guess")),
        h("p.quiet", "None of the messages tells what solved it"),
      ),
    ];
    cards[this.at].classList.add("active");
    for (const [index, card] of cards.entries())
      if (this.messages[index]?.text.trim() !== "")
        card.onclick = unlessSelecting(() => onpick(index));
    return cards;
  }

  summary() {
    return this.label.fix.length ? this.#message(this.at) : h("p", "No fix");
  }

  #message(index, badges) {
    const message = this.messages[index];
    const spans = spansIn(message, this.label.fix).toSorted(([a], [b]) => a - b);
    const points = [...message.text]; // offsets count code points
    const edges = [0, ...spans.flat().map((at) => Math.max(at - message.start, 0))];
    const content = edges.map((from, number) => {
      const piece = points.slice(from, edges[number + 1]).join("");
      return number % 2 ? h("mark", piece) : piece;
    });
    return messageCard(message, index, { isFix: spans.length > 0, badges, content });
  }
}
