// Calls to the server, and the status line that tells how they went.

const status = document.getElementById("status");

export function say(message, tone = "") {
  status.textContent = status.title = message;
  status.className = tone;
}

async function call(address, options) {
  const response = await fetch(`api/${address}`, options).catch(() => {
    throw new Error("the server doesn't answer; start textseam review again");
  });
  const answer = await response
    .json()
    .catch(() => ({ error: "the server failed; see its terminal" }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const get = (route, fields = {}) => call(`${route}?${new URLSearchParams(fields)}`);

/** The server answers once the change is on disk, and only then does the page say so. */
export async function save(method, route, fields = {}) {
  say("Saving…");
  const headers = { "Content-Type": "application/json" };
  const answer = await call(route, { method, headers, body: JSON.stringify(fields) }).catch(
    (error) => {
      throw new Error(`Not saved: ${error.message}`);
    },
  );
  say("Saved", "good");
  return answer;
}
