// Calls to the server, and the status line that tells how they went.

const LONGEST_QUERY = 60_000; // bytes; the server takes 64 KB for an address and its headers

const status = document.getElementById("status");

export function say(message, tone = "") {
  status.textContent = status.title = message;
  status.className = tone;
}

export const unsay = (message) => status.textContent === message && say("");

export const dismissError = () => status.className === "bad" && say("");

status.onclick = dismissError;

async function call(address, options) {
  const response = await fetch(`api/${address}`, options).catch(() => {
    throw new Error("the server doesn't answer; start textseam again");
  });
  const answer = await response
    .json()
    .catch(() => ({ error: "the server failed; see its terminal" }));
  if (response.ok) return answer;
  const message = response.status === 413 ? "the text is too long; shorten it" : answer.error;
  throw Object.assign(new Error(message), { status: response.status });
}

/** A field with a list is repeated. */
export async function get(route, fields = {}) {
  const pairs = Object.entries(fields).flatMap(([name, all]) => [all].flat().map((v) => [name, v]));
  const query = String(new URLSearchParams(pairs));
  if (query.length > LONGEST_QUERY) throw new Error("That is too long to search for; shorten it");
  return call(`${route}?${query}`);
}

/** The server answers once the change is on disk, and only then does the page say so. */
export async function save(method, route, fields = {}) {
  say("Saving…");
  const headers = { "Content-Type": "application/json" };
  const answer = await call(route, { method, headers, body: JSON.stringify(fields) }).catch(
    (error) => {
      throw Object.assign(error, { message: `Not saved: ${error.message}` });
    },
  );
  say("Saved", "good");
  return answer;
}
