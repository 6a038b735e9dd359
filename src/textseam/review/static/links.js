// Links: accept, reject or pin each topic's targets, and see which of them are published.

import { act } from "./actions.js";
import { get, save, say } from "./api.js";
import { change, undo } from "./changes.js";
import { badge, clamp, counted, field, fill, gauge, h, note } from "./dom.js";
import { bind, focusing, onSeen } from "./keys.js";
import { List } from "./list.js";
import { keepNumber, keepPlace, keptNumber, place } from "./place.js";
import { reveal } from "./sight.js";
import { prose } from "./units.js";

const VERDICTS = { accepted: "Accept", rejected: "Reject", pinned: "Pin" };
const TOPIC_VERDICTS = { "only these": "Only these", "not covered": "Not covered" };

const isSame = (one, other) => ["document", "start", "text"].every((key) => one[key] === other[key]);
const valueOf = (verdict) => (verdict ? { verdict } : {});
const fetched = async (topic) => (await get("links", { topic: topic.id }))[0];

export const openLinks = (root) => new LinksView(root).start();

class LinksView {
  heading = h("div");
  outcome = h("div.outcome");
  results = h("div");
  search = field(
    "Find another passage by its words",
    (query) => query && act(() => this.find(query)),
  );
  main = h("main", h("div.topic.sticky", this.heading, this.outcome, this.search), this.results);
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
      ["Only these", { o: () => this.toggle("only these") }],
      ["Not covered", { n: () => this.toggle("not covered") }],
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
    const { verdict, targets } = this.topic;
    const count = counted(targets.filter(({ rank }) => rank).length, "link");
    const toggle = ([own, name]) =>
      h("button", { onclick: () => act(() => this.toggle(own)), ariaPressed: own === verdict }, name);
    fill(
      this.outcome,
      h("span.quiet", { role: "status" }, `${count} published`),
      Object.entries(TOPIC_VERDICTS).map(toggle),
    );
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

  judge(index, verdict) {
    const target = this.topic.targets[index];
    const { document, start, text } = target;
    const record = {
      ...this.record({ document, start, text }, target),
      name: `the verdict on this passage for ${this.topic.label}`,
      describe: ({ verdict }) => h("div", h("b", verdict ?? "no verdict"), h("p", text)),
    };
    // With its text gone, a verdict could not be given again, so there is nothing to undo.
    if (!target.headings) return verdict ? say("This text is gone", "warm") : forget(record);
    return change(record, valueOf(target.verdict), valueOf(verdict));
  }

  toggle(verdict) {
    const { topic } = this;
    const isKept = ({ verdict }) => verdict && verdict !== "rejected";
    if (verdict === "only these" && topic.verdict !== verdict && !topic.targets.some(isKept))
      return say("First accept or pin the passages to keep", "warm");
    const record = {
      ...this.record({}),
      name: `the verdict on ${topic.label}`,
      describe: ({ verdict }) => h("b", verdict ?? "no verdict"),
    };
    return change(record, valueOf(topic.verdict), valueOf(verdict !== topic.verdict && verdict));
  }

  /** The verdict on a target, or else on the open topic. No verdict is `{}`. */
  record(fields, target) {
    const { topic } = this;
    const key = { topic: topic.id, ...fields };
    return {
      read: async () => {
        const now = await fetched(topic);
        return valueOf((target ? now.targets.find((one) => isSame(one, target)) : now)?.verdict);
      },
      write: async (wanted, seen) => {
        const route = target ? "decision" : "topic-decision";
        await save(wanted.verdict ? "PUT" : "DELETE", route, { ...key, ...wanted, seen });
        return wanted;
      },
      show: async () => {
        update(topic, await fetched(topic));
        if (topic !== this.topic) await this.list.go(this.list.items.indexOf(topic));
        this.list.draw();
        const index = target ? topic.targets.findIndex((one) => isSame(one, target)) : -1;
        this.draw(index < 0 ? this.cursor : index);
      },
    };
  }

  card(target, index) {
    const { document, headings, text, score, verdict, rank, weak } = target;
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
      weak && badge("weak", "warm"),
      rank ? badge(`link ${rank}`, "good") : badge("not published", "quiet"),
      score !== null && gauge(score, "How well it fits, beside the best"),
      Object.entries(VERDICTS)
        .filter(([own]) => headings || own === verdict)
        .map(button),
    );
    return h(
      `article.card.target.${verdict ?? ""}.${rank ? "published" : ""}`,
      { onpointerdown: () => this.select(index) },
      header,
      target.left_out && h("div.warm", `Left out: ${target.left_out}.`),
      target.html ? prose(target.html) : h("p", { dir: "auto" }, text),
    );
  }
}

async function forget(record) {
  await record.write({});
  await record.show();
}

/** One verdict may change what becomes of other targets. The cards keep their order. */
function update(topic, { verdict, targets }) {
  const undecided = { verdict: null, rank: null, left_out: null };
  const now = (old) => targets.find((one) => isSame(one, old));
  const former = topic.targets
    .filter((old) => old.headings || now(old))
    .map((old) => now(old) ?? { ...old, ...undecided });
  Object.assign(topic, { verdict, targets: [...new Set([...former, ...targets])] });
}

function row({ label, depth, targets }) {
  const name = h(depth ? "span" : "b", { title: label }, label);
  name.style.paddingLeft = `${Math.min(depth, 6)}rem`;
  const dots = targets.filter(({ rank }) => rank).map(({ verdict }) => h(`i.${verdict ?? ""}`));
  return h("div.line", name, dots.length ? h("span.dots", dots) : h("small.quiet", "not covered"));
}
