// The frame: tabs, exports, and the view that the address names.

import { act, bind, blocking, forget } from "./actions.js";
import { get, say } from "./api.js";
import { openCases } from "./cases.js";
import { openCompare } from "./compare.js";
import { openDocuments } from "./documents.js";
import { fill, h, note } from "./dom.js";
import { openLinks } from "./links.js";
import { openReports } from "./reports.js";

const VIEWS = [
  {
    name: "Reports",
    open: openReports,
    needs: "reports",
    exports: ["labels.jsonl", "splits.jsonl"],
  },
  { name: "Documents", open: openDocuments, needs: "documents", exports: [] },
  {
    name: "Compare",
    open: openCompare,
    needs: "documents",
    exports: ["codings.json", "gold.jsonl"],
  },
  { name: "Links", open: openLinks, needs: "topics", exports: ["decisions.jsonl"] },
  { name: "Cases", open: openCases, needs: "cases", exports: [] },
];

const byId = (id) => document.getElementById(id);
const addressOf = (view) => `#${view.name.toLowerCase()}`;

function tab(view, index, current) {
  const ariaCurrent = view === current ? "page" : null;
  return h("a", { href: addressOf(view), ariaCurrent }, h("kbd", index + 1), view.name);
}

function exportLink(file) {
  const [name] = file.split(".");
  return h("a.button", { href: `api/export?name=${name}`, download: file }, `Export ${name}`);
}

async function show() {
  const project = await get("project");
  const named = VIEWS.find((view) => addressOf(view) === location.hash);
  const view = named ?? VIEWS.find(({ needs }) => project[needs]) ?? VIEWS[0];
  const root = fill(byId("view"));
  document.title = `${view.name} · ${project.name}`;
  fill(byId("project"), project.name);
  fill(
    byId("views"),
    VIEWS.map((other, index) => tab(other, index, view)),
  );
  fill(byId("exports"), project[view.needs] ? view.exports.map(exportLink) : []);
  say("");
  bind();
  forget();
  if (project[view.needs]) return blocking("Loading…", () => view.open(root, project));
  const command = `textseam review ${project.name} --${view.needs} FILE`;
  fill(
    root,
    h("main", note(h("h2", `No ${view.needs} yet`), "Add them with ", h("code", command))),
  );
}

addEventListener("hashchange", () => act(show, { always: true }));
act(show);
