// Calls to the site's own API, signed in by the page's session.

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const PATIENCE_MILLISECONDS = 60000;
const NO_ANSWER = "The site is not answering. Nothing is lost; try again in a moment.";

async function call(url, options) {
  const reply = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) }).catch(() => null);
  const body = await reply?.json().catch(() => null);
  if (reply?.ok && body) return body;
  throw new Refusal(reply?.status ?? 0, body?.message ?? NO_ANSWER);
}

export const get = (url, query) => call(`${url}?${new URLSearchParams(query)}`);

export function post(url, query, body) {
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "Content-Type": "application/json" };
  return call(`${url}?${new URLSearchParams(query)}`, { method: "POST", headers, body: JSON.stringify(body) });
}
