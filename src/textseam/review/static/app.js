// The frame: tabs, exports, and the view that the address names.

import { actAlone, blocking } from "./actions.js";
import { get, say } from "./api.js";
import { openCases } from "./cases.js";
import { forget } from "./changes.js";
import { openCompare } from "./compare.js";
import { openDocuments } from "./documents.js";
import { fill, h, note } from "./dom.js";
import { leaveDraft } from "./draft.js";
import { bind, isShortcut } from "./keys.js";
import { openLinks } from "./links.js";
import { addressOf, keepNumber, keptNumber, setAddress, viewName } from "./place.js";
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
  { name: "Cases", open: (root) => openCases(root, { reportLinks }), needs: "cases", exports: [] },
];

const byId = (id) => document.getElementById(id);
const hashOf = (view) => `#${view.name.toLowerCase()}`;
const pane = () => document.querySelector("main");

async function reportLinks(ids) {
  const reports = Object.entries(await get("origins", { case: ids }));
  return new Map(reports.map(([id, report]) => [id, addressOf("reports", { id: report })]));
}

function tab(view, index, current) {
  const ariaCurrent = view === current ? "page" : null;
  return h("a", { href: hashOf(view), ariaCurrent }, h("kbd", index + 1), view.name);
}

function exportLink(file) {
  const [name] = file.split(".");
  return h("a.button", { href: `api/export?name=${name}`, download: file }, `Export ${name}`);
}

async function show() {
  const hash = location.hash;
  await leaveDraft().catch((error) => {
    setAddress();
    throw error;
  });
  bind();
  await blocking("Loading…", () => open(hash));
}

async function open(hash) {
  const project = await get("project");
  const named = VIEWS.find((view) => hashOf(view) === `#${viewName(hash)}`);
  const view = named ?? VIEWS.find(({ needs }) => project[needs]) ?? VIEWS[0];
  const root = fill(byId("view"));
  if (location.hash !== hash) return; // another view was asked for meanwhile
  setAddress(named ? hash : hashOf(view));
  document.title = `${view.name} · ${project.name}`;
  fill(byId("project"), project.name);
  fill(
    byId("views"),
    VIEWS.map((other, index) => tab(other, index, view)),
  );
  fill(byId("exports"), project[view.needs] ? view.exports.map(exportLink) : []);
  say("");
  forget();
  if (project[view.needs]) return view.open(root, project);
  const command = `textseam review ${project.name} --${view.needs} FILE`;
  fill(
    root,
    h("main", note(h("h2", `No ${view.needs} yet`), "Add them with ", h("code", command))),
  );
}

// Not by the tab's link, whose effect comes late: the next keys would act on the old view.
document.addEventListener("keydown", (event) => {
  const view = isShortcut(event) && VIEWS[event.key - 1];
  if (!view || hashOf(view) === `#${viewName(location.hash)}`) return;
  event.preventDefault();
  history.pushState(null, "", hashOf(view));
  actAlone(show, { always: true });
});
addEventListener("hashchange", () => actAlone(show, { always: true }));
addEventListener("pagehide", () => keepNumber("scroll", pane()?.scrollTop));

actAlone(async () => {
  await show();
  pane().scrollTop = keptNumber("scroll") || pane().scrollTop;
});
