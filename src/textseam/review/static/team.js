// The search page of `textseam serve`.

import { actAlone } from "./actions.js";
import { get } from "./api.js";
import { openCases } from "./cases.js";
import { fill } from "./dom.js";
import { setAddress } from "./place.js";

async function open() {
  const { name, cases, read_only: readOnly } = await get("base");
  const size = `${cases.toLocaleString("en")} ${cases === 1 ? "case" : "cases"}`;
  document.title = `Search · ${name}`;
  fill(document.getElementById("project"), `${name}, ${size}${readOnly ? ", read-only" : ""}`);
  setAddress(location.hash || "#cases");
  await openCases(fill(document.getElementById("view")), { readOnly });
}

addEventListener("hashchange", () => actAlone(open, { always: true }));
actAlone(open);
