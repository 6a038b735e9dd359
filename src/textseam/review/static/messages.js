// A thread's messages, as Reports and Cases show them.

import { badge, h } from "./dom.js";

const ISO_TIME = /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d)[:.\d]*(Z?)/;

const readable = (time) =>
  time.replace(ISO_TIME, (_, day, clock, utc) => `${day} ${clock}${utc && " UTC"}`);

/** `content` may stand in for its text. A note that was left out has none. */
export function messageCard(message, index, { isFix, badges, content = message.text }) {
  const header = h(
    "header",
    h("b", message.author || `Message ${index + 1}`),
    h("span.quiet", readable(message.time)),
    !message.public && badge("private note", "warm"),
    message.accepted && badge("accepted answer"),
    badges,
    isFix && badge("the fix", "good"),
  );
  const kind = isFix ? "solution" : index ? "reply" : "problem";
  const body = message.text ? h("p", { dir: "auto" }, content) : h("p.quiet", "No text");
  return h(`section.message.${kind}`, header, body);
}
