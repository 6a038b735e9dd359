// Only a batch of cards is in the document at first, which keeps long pages quick.
const BATCH = 100;
const [list, filter, order, count, more] = ["cards", "filter", "order", "count", "more"].map(
  (id) => document.getElementById(id),
);
const cards = Array.from(list.children, (node) => ({ node, score: parseFloat(node.dataset.score) }));
let matches = [];

function textOf(card) {
  card.text ??= Array.from(card.node.querySelectorAll("h2, .badge, p, li, .prose"), (n) => n.textContent)
    .join("\n")
    .toLowerCase();
  return card.text;
}

function show(number) {
  const shown = list.childElementCount;
  for (const card of matches.slice(shown, shown + number)) list.append(card.node);
  more.hidden = list.childElementCount === matches.length;
}

function update() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  matches = cards.filter((card) => words.every((word) => textOf(card).includes(word)));
  const direction = Number(order.value);
  // Cards without a score come last either way.
  const key = (card) => (Number.isNaN(card.score) ? Number.MAX_VALUE : direction * card.score);
  if (direction) matches.sort((a, b) => key(a) - key(b));
  count.value = `${matches.length.toLocaleString("en")} of ${cards.length.toLocaleString("en")}`;
  list.replaceChildren();
  show(BATCH);
}

for (const control of [filter, order]) {
  control.addEventListener("input", () => {
    update();
    scrollTo(0, 0);
  });
}
more.addEventListener("click", () => show(BATCH));
new IntersectionObserver((entries) => entries.at(-1).isIntersecting && show(BATCH), {
  rootMargin: "800px",
}).observe(more);
addEventListener("beforeprint", () => show(matches.length));
update();
list.style.display = "block";
