// Calls to the site's own API, signed in by the page's session.

import { tokenHeaders } from "../site/session.js";

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const PATIENCE_MILLISECONDS = 60000;
const NO_ANSWER = "The site is not answering. Nothing is lost; try again in a moment.";
const SIGNED_OUT = "You have been signed out. Nothing is lost: sign in, in a new tab, then try again here.";

async function call(url, options) {
  const reply = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) }).catch(() => null);
  const body = await reply?.json().catch(() => null);
  if (reply?.ok && body) return body;
  if (reply?.status === 401) throw new Refusal(401, SIGNED_OUT);
  throw new Refusal(reply?.status ?? 0, body?.message ?? NO_ANSWER);
}

export const get = (url, query) => call(`${url}?${new URLSearchParams(query)}`);

export async function post(url, query, body) {
  const headers = { ...(await tokenHeaders()), "Content-Type": "application/json" };
  return call(`${url}?${new URLSearchParams(query)}`, { method: "POST", headers, body: JSON.stringify(body) });
}
