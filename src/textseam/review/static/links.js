// Links: accept, reject or pin each topic's targets.

import { act, bind, remember, undo } from "./actions.js";
import { get, save, say } from "./api.js";
import { clamp, counted, field, fill, gauge, h, note, reveal } from "./dom.js";
import { List } from "./list.js";

const VERDICTS = { accepted: "Accept", rejected: "Reject", pinned: "Pin" };

export const openLinks = (root) => new LinksView(root).start();

class LinksView {
  main = h("main");
  search = field(
    "Find another passage by its words",
    (query) => query && act(() => this.find(query)),
  );
  list = new List({ label: "Topics", height: 36, row, open: (topic) => this.open(topic) });

  constructor(root) {
    fill(root, h("aside", this.list.element), this.main);
  }

  async start() {
    await this.list.show(await get("links"));
    const judge = (verdict) => () => this.judge(this.cursor, verdict);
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
      ["Find", { "/": () => this.search.focus() }],
    );
  }

  open(topic) {
    this.topic = topic;
    this.search.value = "";
    this.go(0);
    this.main.scrollTop = 0;
  }

  go(index) {
    const { label, definition, targets } = this.topic;
    this.cursor = clamp(index, 0, targets.length - 1);
    const cards = targets.map((target, number) => this.card(target, number));
    const none = note(h("h2", "Not covered"), "No passage seems to explain this topic.");
    fill(
      this.main,
      h("div.topic.sticky", h("h1", label), definition && h("p.quiet", definition), this.search),
      cards.length ? cards : none,
    );
    reveal(cards[this.cursor]);
  }

  async find(query) {
    const { targets } = this.topic;
    const isNew = (found) =>
      !targets.some(({ document, text }) => document === found.document && text === found.text);
    const added = (await get("passages", { query }))
      .filter(isNew)
      .map((found) => ({ ...found, score: null }));
    targets.push(...added);
    say(`Found ${counted(added.length, "more passage")}`);
    if (added.length) this.go(targets.length - added.length);
  }

  async judge(index, verdict) {
    const [target, topicIndex] = [this.topic.targets[index], this.list.index];
    if (!target) return;
    const key = { topic: this.topic.id, document: target.document, text: target.text };
    const write = async (wanted, cursor) => {
      await (wanted
        ? save("PUT", "decision", { ...key, start: target.start, verdict: wanted })
        : save("DELETE", "decision", key));
      target.verdict = wanted;
      await this.list.go(topicIndex);
      this.go(cursor);
    };
    const former = target.verdict;
    await write(verdict, verdict ? index + 1 : index);
    remember(() => write(former, index));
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
      score !== null && gauge(score),
      Object.entries(VERDICTS).map(button),
    );
    return h(
      `article.card.target.${verdict ?? ""}.${index === this.cursor ? "cursor" : ""}`,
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
