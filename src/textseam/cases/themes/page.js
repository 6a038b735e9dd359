// Lists are drawn in batches, and a theme's contents when it opens, which keeps large pages quick.
const [THEMES_AT_ONCE, FIXES_AT_ONCE, CASES_AT_ONCE] = [100, 8, 20];
const [filter, count] = ["filter", "count"].map((id) => document.getElementById(id));
const [periods, themes] = ["periods", "themes"].map((id) =>
  JSON.parse(document.getElementById(id).textContent),
);
const main = document.querySelector("main");
const largest = themes.reduce((most, theme) => Math.max(most, theme.cases.length), 1);

const number = (value) => value.toLocaleString("en");
const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function batched(items, draw, size) {
  const more = element("button", { onclick: show });
  const list = element("div", {}, more);
  let shown = 0;
  function show() {
    more.before(...items.slice(shown, (shown += size)).map(draw));
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    if (shown >= items.length) more.remove();
  }
  show();
  return list;
}

function folded(className, summary, contents) {
  const node = element("details", { className }, element("summary", {}, ...summary));
  node.addEventListener("toggle", () => node.append(contents()), { once: true });
  return node;
}

function passage(label, colour, text) {
  const properties = { className: `c${colour} brief`, ariaLabel: label };
  return element("section", properties, element("p", { dir: "auto" }, text));
}

function caseCard([id, problem, solution]) {
  const fix = solution ? [passage("solution", 1, solution)] : [];
  return element("article", {}, element("h3", {}, id), passage("problem", 0, problem), ...fix);
}

const caseList = (cases) => batched(cases, caseCard, CASES_AT_ONCE);

function bar(share, properties, ...children) {
  const node = element("span", properties, ...children);
  node.style.setProperty("--share", share);
  return node;
}

function timeline(counts) {
  const most = Math.max(1, ...counts);
  const titles = counts.map((value, i) => `${periods[i]}: ${counted(value, "case")}`);
  const bars = counts.map((value, i) => bar(value / most, { title: titles[i] }));
  return element("div", { className: "timeline", ariaHidden: true }, ...bars);
}

function fixRow(cases) {
  const solution = cases[0][2];
  const summary = [
    element("b", {}, counted(cases.length, "case")),
    element("span", { dir: "auto" }, solution || "No solution"),
  ];
  return folded(solution ? "fix" : "fix unsolved", summary, () => caseList(cases));
}

function themeContents({ cases, fixes, timeline: counts }, matches) {
  const groups = fixes.map((places) => places.map((place) => cases[place]));
  const unsolved = cases.filter(([, , solution]) => !solution);
  const dated = counts.flatMap((value, i) =>
    value ? element("li", {}, `${periods[i]}: ${number(value)}`) : [],
  );
  const part = (heading, contents) => [element("h3", {}, heading), contents];
  return element(
    "div",
    {},
    passage("typical", 0, cases[0][1]),
    ...part("Fixes", batched(groups, fixRow, FIXES_AT_ONCE)),
    ...(unsolved.length ? [fixRow(unsolved)] : []),
    ...(dated.length ? part("Over time", element("ul", { className: "periods" }, ...dated)) : []),
    ...part(
      matches.length < cases.length ? "Cases that match the filter" : "Cases, the most typical first",
      caseList(matches),
    ),
  );
}

function name(title, gist) {
  const heading = element("h2", {}, element("bdi", {}, title));
  return element("div", {}, heading, element("div", { className: "gist", dir: "auto" }, gist));
}

function themeRow({ theme, matches }) {
  const size = theme.cases.length;
  const summary = [
    name(theme.title, theme.cases[0][1].slice(0, 200)),
    bar(size / largest, { className: "size" }, number(size)),
    ...(periods.length ? [timeline(theme.timeline)] : []),
  ];
  return folded("theme", summary, () => themeContents(theme, matches));
}

function axis() {
  const span = (text) => element("span", {}, text);
  const range = element("span", {}, ...[periods[0], periods.at(-1)].map(span));
  const cells = [span("Theme"), span("Cases"), ...(periods.length ? [range] : [])];
  return element("div", { className: "axis" }, ...cells);
}

function oneOffs(cases) {
  const summary = [name(counted(cases.length, "one-off"), "Cases that are like no other")];
  return folded("theme", summary, () => caseList(cases));
}

function matching(theme, words) {
  if (!words.length) return theme.cases;
  theme.texts ??= theme.cases.map((texts) => texts.join("\n").toLowerCase());
  return theme.cases.filter((_, i) => words.every((word) => theme.texts[i].includes(word)));
}

function update() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = themes
    .map((theme) => ({ theme, matches: matching(theme, words) }))
    .filter(({ matches }) => matches.length)
    .sort((a, b) => b.matches.length - a.matches.length);
  const recurring = found.filter(({ theme }) => theme.cases.length > 1);
  const alone = found.flatMap(({ theme }) => (theme.cases.length > 1 ? [] : theme.cases));
  count.value = counted(recurring.length, "theme");
  main.replaceChildren(
    ...(recurring.length ? [axis(), batched(recurring, themeRow, THEMES_AT_ONCE)] : []),
    ...(alone.length ? [oneOffs(alone)] : []),
  );
}

main.classList.toggle("dated", periods.length > 0);
filter.addEventListener("input", update);
update();
