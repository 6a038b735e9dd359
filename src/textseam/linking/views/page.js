const topics = document.getElementById("topics");
const filter = document.getElementById("filter");

// A piece's id ends in its offset, and a link knows the offset at which its passage ends.
const offsetOf = (piece) => Number(piece.id.split("-")[1]);

function light(link) {
  for (const node of document.querySelectorAll(".lit")) node.classList.remove("lit");
  link.classList.add("lit");
  const first = document.getElementById(link.hash.slice(1));
  for (const piece of first.closest(".document").querySelectorAll("span")) {
    const offset = offsetOf(piece);
    if (offset >= offsetOf(first) && offset < link.dataset.end) piece.classList.add("lit");
  }
}

topics.addEventListener("click", (event) => {
  const link = event.target.closest("[data-end]");
  if (link) light(link);
  const topic = event.target.closest("summary")?.parentNode;
  if (topic && !topic.open) topic.querySelector("[data-end]").click();
});

filter.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const item of topics.children) {
    item.hidden = !words.every((word) => item.dataset.names.toLowerCase().includes(word));
  }
});

// An address that was copied from this page opens on its passage.
const addressed = [...topics.querySelectorAll("[data-end]")].find((a) => a.hash === location.hash);
if (addressed) {
  addressed.closest("details").open = true;
  light(addressed);
}
