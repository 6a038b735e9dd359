// Links: accept, reject or pin each topic's targets.

import { act } from "./actions.js";
import { get, save, say } from "./api.js";
import { change, undo } from "./changes.js";
import { clamp, counted, field, fill, gauge, h, note } from "./dom.js";
import { bind, focusing, onSeen } from "./keys.js";
import { List } from "./list.js";
import { keepNumber, keepPlace, keptNumber, place } from "./place.js";
import { reveal } from "./sight.js";

const VERDICTS = { accepted: "Accept", rejected: "Reject", pinned: "Pin" };

const isSame = (one, other) => one.document === other.document && one.text === other.text;

export const openLinks = (root) => new LinksView(root).start();

class LinksView {
  heading = h("div");
  results = h("div");
  search = field(
    "Find another passage by its words",
    (query) => query && act(() => this.find(query)),
  );
  main = h("main", h("div.topic.sticky", this.heading, this.search), this.results);
  list = new List({ label: "Topics", height: 36, row, open: (topic) => this.open(topic) });

  constructor(root) {
    fill(root, h("aside", this.list.element), this.main);
  }

  async start() {
    const [{ id, find }, topics] = [place(), await get("links")];
    keepPlace({ id, find });
    const cursor = keptNumber("cursor");
    await this.list.show(
      topics,
      topics.findIndex((topic) => topic.id === id),
    );
    if (find) await this.find((this.search.value = find));
    this.go(cursor);
    const judge = (verdict) =>
      onSeen(
        () => this.cards[this.cursor],
        async () => (await this.judge(this.cursor, verdict)) && verdict && this.go(this.cursor + 1),
      );
    bind(
      ["Accept", { a: judge("accepted") }],
      ["Reject", { r: judge("rejected") }],
      ["Pin", { p: judge("pinned") }],
      ["Clear", { x: judge(null) }],
      [
        "Target",
        { ArrowUp: () => this.go(this.cursor - 1), ArrowDown: () => this.go(this.cursor + 1) },
      ],
      ["Topic", this.list.keys],
      ["Undo", { u: undo }],
      ["Find", { "/": focusing(this.search) }],
    );
  }

  open(topic) {
    const { id, label, definition } = (this.topic = topic);
    keepPlace({ id });
    if (document.activeElement !== this.search) this.search.value = "";
    fill(this.heading, h("h1", label), definition && h("p.quiet", definition));
    this.main.scrollTop = 0;
    this.draw(0);
  }

  draw(cursor) {
    this.cards = this.topic.targets.map((target, index) => this.card(target, index));
    const none = note(h("h2", "Not covered"), "No passage seems to explain this topic.");
    fill(this.results, this.cards.length ? this.cards : none);
    this.go(cursor);
  }

  select(index) {
    this.cards[this.cursor]?.classList.remove("cursor");
    this.cursor = clamp(index, 0, this.cards.length - 1);
    this.cards[this.cursor]?.classList.add("cursor");
    keepNumber("cursor", this.cursor);
  }

  go(index) {
    this.select(index);
    reveal(this.cards[this.cursor]);
  }

  async find(query) {
    const { id, targets } = this.topic;
    const found = await get("passages", { query });
    const added = found.filter((one) => !targets.some((target) => isSame(target, one)));
    targets.push(...added.map((one) => ({ ...one, score: null })));
    keepPlace({ id, find: query });
    if (!found.length) return say("No passage has these words");
    say(`Found ${counted(found.length, "passage")}, ${added.length} of them new here`);
    this.draw(targets.findIndex((target) => isSame(target, found[0])));
  }

  /** No verdict is `{}`. */
  async judge(index, verdict) {
    const { topic } = this;
    const target = topic.targets[index];
    const key = { topic: topic.id, document: target.document, text: target.text };
    const valueOf = (verdict) => (verdict ? { verdict } : {});
    const record = {
      name: `the verdict on this passage for ${topic.label}`,
      read: async () => {
        const { targets } = (await get("links")).find(({ id }) => id === topic.id);
        return valueOf(targets.find((other) => isSame(other, target))?.verdict);
      },
      write: async (wanted, seen) => {
        if (!wanted.verdict) await save("DELETE", "decision", { ...key, seen });
        else await save("PUT", "decision", { ...key, start: target.start, ...wanted, seen });
        return wanted;
      },
      describe: ({ verdict }) => h("div", h("b", verdict ?? "no verdict"), h("p", target.text)),
      show: async (stored) => {
        target.verdict = stored.verdict;
        if (topic !== this.topic) await this.list.go(this.list.items.indexOf(topic));
        this.list.draw();
        this.draw(index);
      },
    };
    return change(record, valueOf(target.verdict), valueOf(verdict));
  }

  card({ document, headings, text, score, verdict }, index) {
    const button = ([own, name]) => {
      const onclick = () => act(() => this.judge(index, own === verdict ? null : own));
      return h(
        `button.${own}`,
        { onclick, ariaPressed: own === verdict },
        own === verdict ? own : name,
      );
    };
    const place = h("h2", headings?.at(-1), " ", h("span.quiet", document));
    const header = h(
      "header",
      place,
      score !== null && gauge(score, "How well it fits, beside the best"),
      Object.entries(VERDICTS).map(button),
    );
    return h(
      `article.card.target.${verdict ?? ""}`,
      { onpointerdown: () => this.select(index) },
      header,
      h("p", { dir: "auto" }, text),
    );
  }
}

function row({ label, depth, targets }) {
  const name = h(depth ? "span" : "b", { title: label }, label);
  name.style.paddingLeft = `${Math.min(depth, 6)}rem`;
  const dots = targets.map(({ verdict }) => h(`i.${verdict ?? ""}`));
  return h("div.line", name, dots.length ? h("span.dots", dots) : h("small.quiet", "not covered"));
}
