// Calls the routes under `operator/api/`. The types of their answers are in `crates/server/src/admin/`.

/** The server's refusal, or the failure to reach it. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(`${message[0].toUpperCase()}${message.slice(1)}.`);
    this.code = code;
  }
}

/**
 * Sends a GET, or a POST if there is a body. When the session is over, it also fires `signed-out`.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(route, body) {
  let response, answer;
  try {
    response = await fetch(`api/${route}`, {
      method: body ? "POST" : "GET",
      headers: { "chefdash-operator": "page", "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(65_000),
    });
    answer = await response.json();
  } catch {
    throw new Refusal("away", "the server cannot be reached just now");
  }
  if (response.ok) return answer;
  if (answer.error === "no_session") dispatchEvent(new Event("signed-out"));
  throw new Refusal(answer.error, answer.message);
}
