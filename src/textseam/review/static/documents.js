// Documents: one coder marks topic breaks, and sees nobody else's.

import { act, actAlone } from "./actions.js";
import { get, save } from "./api.js";
import { change, forget, undo } from "./changes.js";
import { badge, counted, field, fill, h, note } from "./dom.js";
import { bind } from "./keys.js";
import { coder, documentList, mergedBreaks, prose, showDocuments, toggled, Units } from "./units.js";

export const openDocuments = (root) => new DocumentsView(root).start();

class DocumentsView {
  main = h("main");
  state = h("span.line");
  list = documentList(describe, (item) => this.open(item));

  constructor(root) {
    this.root = root;
  }

  async start() {
    if (!coder.name) return this.askName();
    const rename = h("button", { onclick: () => act(() => this.askName()) }, "Change");
    const who = h(
      "div.line.coder",
      h("span", h("span.quiet", "Coding as "), h("b", coder.name)),
      rename,
    );
    fill(this.root, h("aside", who, this.list.element), this.main);
    await showDocuments(this.list, await get("documents"));
    bind(
      ["Break here", { " ": () => this.units.toggle() }],
      ["Paragraph", { ArrowUp: () => this.units.move(-1), ArrowDown: () => this.units.move(1) }],
      ["Finished", { Enter: () => this.store({ ...this.coding, done: !this.coding.done }) }],
      ["Document", this.list.keys],
      ["Undo", { u: undo }],
    );
  }

  askName() {
    const input = field("Your name", (name) => actAlone(() => ((coder.name = name), this.start())));
    input.maxLength = 60;
    const why = "Mark where the topic changes. You won't see anyone else's breaks.";
    fill(this.root, h("main", note(h("h2", "Who is coding?"), h("p", why), input)));
    input.focus();
    bind();
    forget();
  }

  async open({ id }) {
    [this.text, this.coding] = await Promise.all([
      get("document", { id }),
      get("coding", { document: id, coder: coder.name }),
    ]);
    const toggle = (offset) =>
      this.store({ ...this.coding, offsets: toggled(this.coding.offsets, offset) });
    this.units = new Units(this.text.units, ({ html }) => prose(html), toggle);
    fill(
      this.main,
      h("article.card.coding", h("header.sticky", h("h2", id), this.state), this.units.rows),
    );
    this.main.scrollTop = 0;
    this.draw();
    this.units.resume();
    forget();
  }

  store(coding) {
    const [{ id, text_hash }, { cursor }] = [this.text, this.units];
    const key = { document: id, coder: coder.name };
    const record = {
      name: `${coder.name}'s breaks`,
      read: () => get("coding", key),
      write: (wanted, seen) =>
        save("PUT", "coding", { ...key, text_hash, ...wanted, seen }).then(() => wanted),
      describe: ({ offsets, done }, other) => [
        this.units.describe(offsets, other.offsets),
        done && badge("✓ finished", "good"),
      ],
      merge: (seen, theirs, mine) => ({
        offsets: mergedBreaks(seen.offsets, theirs.offsets, mine.offsets),
        done: mine.done === seen.done ? theirs.done : mine.done,
      }),
      show: async (stored, isUndone) => {
        this.coding = stored;
        this.draw();
        if (isUndone) this.units.go(cursor);
        this.list.items = await get("documents");
        this.list.draw();
      },
    };
    return change(record, this.coding, coding);
  }

  draw() {
    const { offsets, done } = this.coding;
    this.units.mark(offsets);
    fill(
      this.state,
      badge(counted(offsets.length + 1, "topic")),
      done && badge("✓ finished", "good"),
    );
  }
}

const describe = ({ coders }) =>
  coders.includes(coder.name) ? h("div.tick", "✓ finished") : h("div.quiet", "to code");
