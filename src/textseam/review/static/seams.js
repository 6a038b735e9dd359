// Where the reports have several seams: show them side by side, and take a choice as labels.

import { ask } from "./actions.js";
import { get, save } from "./api.js";
import { h, part } from "./dom.js";

/** What stands above the list of reports, if there is a doubt or a choice. */
export function seamNotice({ doubt, seams }, onclick) {
  const remedy = seams.length
    ? h("button.primary", { onclick }, `Compare ${seams.length} ways to cut`)
    : "Check ten, and retrain.";
  const text = doubt && `Many cuts may be wrong: ${doubt}. `;
  return (doubt || seams.length > 0) && h("div.doubt", text, remedy);
}

export async function chooseSeam({ reports, seams }, roles) {
  const shown = await Promise.all(reports.map(({ id }) => get("report", { id })));
  const choices = seams.map((offsets, index) => {
    const labels = offsets.map((offset) => ({ roles, offsets: [offset] }));
    const content = h(
      "div.sample",
      shown.map((report, at) => excerpt(report, offsets[at], roles)),
    );
    return { label: `Cut like this (${index + 1})`, value: labels, content };
  });
  const text = `Your choice is saved as labels for these ${reports.length} reports, and all others follow them.`;
  const labels = await ask(`Where does the ${roles.at(-1)} start?`, text, choices);
  for (const [at, report] of reports.entries()) {
    await save("PUT", "label", { ...report, ...labels[at], seen: {} });
  }
}

/** The opening of a report and the sentences at its cut, which is all that columns have room for. */
function excerpt({ sentences }, offset, [problem, solution]) {
  const cut = sentences.findIndex(({ start }) => start >= offset);
  const line = (at, prefix = "") => {
    const { text } = sentences[at];
    return h("p", { dir: "auto", title: text }, prefix, text);
  };
  const closing = cut > 1 && line(cut - 1, cut > 2 ? `[${cut - 2} more] ` : "");
  return h("div", part(problem, h("div", line(0), closing)), part(solution, line(cut)));
}
