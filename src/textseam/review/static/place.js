// Where one is in a view. The address has it, as in #reports?id=7, so a reload or a link leads back.

let address = location.hash; // of what is shown, while the browser's may be on its way elsewhere

export const viewName = (hash = address) => hash.slice(1).split("?")[0];

/** The address's own fields, or else those with which the view was left. */
export function place() {
  const fields = address.split("?")[1] ?? sessionStorage.getItem(`place ${viewName()}`);
  return Object.fromEntries(new URLSearchParams(fields ?? ""));
}

export const addressOf = (view, fields) => `#${view}?${textOf(fields)}`;

export function keepPlace(fields, view = viewName()) {
  sessionStorage.setItem(`place ${view}`, textOf(fields));
  if (view !== viewName()) return;
  const isLeaving = location.hash !== address;
  address = addressOf(view, fields);
  if (!isLeaving) setAddress();
}

/** With no argument, it goes back to the last that was set. */
export function setAddress(hash = address) {
  if ((address = hash) !== location.hash) history.replaceState(null, "", hash);
}

/** For what changes with every key, such as a cursor: browsers ration changes of the address. */
export const keepNumber = (name, value) => sessionStorage.setItem(`${name} ${address}`, value);
export const keptNumber = (name) => Number(sessionStorage.getItem(`${name} ${address}`));

const textOf = (fields) => new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
