// What can be seen of the main pane, below the heading that sticks to its top.

const MARGIN = 24; // pixels; a sliver of a card doesn't tell which one it is

let revealed = null;

const coveredIn = (pane) => pane.querySelector(".sticky")?.offsetHeight ?? 0;

export function isInSight(element) {
  const pane = element.closest("main");
  const [own, frame] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  const top = Math.max(own.top, frame.top + coveredIn(pane));
  return Math.min(own.bottom, frame.bottom) - top >= Math.min(MARGIN, own.height / 2);
}

/** For when the pane has shrunk. */
export const revealAgain = () => reveal(revealed);

/** Scroll as little as will do. Of an element that is too tall, its start is shown. */
export function reveal(element) {
  const pane = element?.closest("main");
  if (!pane) return;
  revealed = element;
  const [own, frame] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  const below = Math.max(own.bottom + MARGIN - frame.bottom, 0);
  pane.scrollTop += Math.min(below, own.top - frame.top - coveredIn(pane) - MARGIN / 4);
}
