// Whether a page can still send: the site answers, and whoever opened the page is the one signed in.

const PATIENCE_MILLISECONDS = 8000;

/** @typedef {"offline" | "signed-out" | "someone-else"} Obstacle */

const secret = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
let secretOfPage = secret();

/** Signing in, in any tab, outdates the token that this page was drawn with. */
export const isTokenStale = () => secret() !== secretOfPage;

/**
 * Asks the site, and brings the page's token up to date if its own user has signed in again.
 * @returns {Promise<Obstacle | null>}
 */
export async function findObstacle() {
  const { session = "", user = "" } = document.body.dataset;
  /** @type {{user: string, token: string} | null} */
  const now = await fetch(session, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) })
    .then((reply) => reply.json())
    .catch(() => null);
  if (!now) return "offline";
  if (user && now.user !== user) return now.user ? "someone-else" : "signed-out";
  if (isTokenStale()) {
    document.body.setAttribute("hx-headers", JSON.stringify({ "X-CSRFToken": now.token }));
    for (const input of document.querySelectorAll("[name=csrfmiddlewaretoken]")) input.setAttribute("value", now.token);
    secretOfPage = secret();
  }
  return null;
}

/**
 * The headers that a script's own request needs.
 * @returns {Promise<Record<string, string>>}
 */
export async function tokenHeaders() {
  if (isTokenStale()) await findObstacle();
  return JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");
}

/**
 * What to tell someone who has met an obstacle.
 * @param {Obstacle} obstacle
 * @param {boolean} wasSending
 * @param {boolean} [mayHaveArrived] it had left, and only its reply may be lost
 * @returns {(string | Node)[]}
 */
export function explain(obstacle, wasSending, mayHaveArrived = false) {
  if (obstacle === "offline") {
    const fate = mayHaveArrived ? "This may not have been saved." : "This was not sent, and will not go by itself.";
    const kept = `${fate} What you entered is still here: send it again when there is a signal.`;
    return [`The site is not answering. ${wasSending ? kept : "This page may be out of date."}`];
  }
  const { signIn = "", user = "" } = document.body.dataset;
  const cause = obstacle === "signed-out" ? "You have been signed out" : "Someone else has signed in on this browser";
  const link = Object.assign(document.createElement("a"), { href: signIn, target: "_blank" });
  link.textContent = `Sign in${user ? ` as ${user}` : ""}, in a new tab`;
  return wasSending
    ? [`${cause}, so nothing was saved. What you entered is still here. `, link, ", then send it again."]
    : [`${cause}. `, link, ", to carry on."];
}
