// The address alone says which passage is open, so Back, a reload and a copy all agree.
const [topics, filter, menu, current, next] = ["topics", "filter", "menu", "current", "next"].map(
  (id) => document.getElementById(id),
);
const linksIn = (node) => [...node.querySelectorAll("[data-end]")];
const links = new Map(linksIn(topics).map((link) => [link.hash, link]));
const anchorOf = (link) => document.getElementById(link.getAttribute("href").slice(1));
const bookTitle = document.title;

function follow() {
  for (const node of document.querySelectorAll(".lit")) node.classList.remove("lit");
  const link = links.get(location.hash);
  const topic = link?.closest("details");
  for (const other of topics.querySelectorAll("[open]")) other.open = other === topic;
  current.textContent = topic?.firstElementChild.textContent ?? "";
  document.title = link ? `${current.textContent} · ${bookTitle}` : bookTitle;
  next.hidden = !link || linksIn(topic).length < 2;
  if (link) light(link, topic);
  showMenu(!location.hash);
}

function light(link, topic) {
  topic.open = true;
  link.classList.add("lit");
  link.scrollIntoView({ block: "nearest" });
  for (const piece of anchorOf(link).closest(".prose").querySelectorAll("[data-span]")) {
    const [start, end] = piece.dataset.span.split(" ").map(Number);
    if (start < link.dataset.end && end > link.dataset.start) piece.classList.add("lit");
  }
  const siblings = linksIn(topic);
  const place = siblings.indexOf(link) + 1;
  next.textContent = `${place} of ${siblings.length} ›`;
  next.onclick = () => siblings[place % siblings.length].click();
  anchorOf(link).scrollIntoView();
}

// On a phone, the topics cover the text until one is chosen.
function showMenu(isShown) {
  document.body.dataset.menu = menu.ariaExpanded = isShown;
  menu.textContent = isShown ? "Text" : "Topics";
}

topics.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const topic = event.target.closest("summary")?.parentNode;
  if (topic && !topic.open) {
    event.preventDefault();
    linksIn(topic)[0].click();
  } else if (event.target.closest("[data-end]")?.hash === location.hash) {
    follow();
  }
});

filter.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const item of topics.children) {
    item.hidden = !words.every((word) => item.dataset.names.toLowerCase().includes(word));
  }
});

menu.addEventListener("click", () => showMenu(menu.ariaExpanded !== "true"));
addEventListener("hashchange", follow);
follow();
