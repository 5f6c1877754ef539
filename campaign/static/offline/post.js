// One attempt to send something that the device kept.

import { announce, reader } from "./store.js";

/**
 * @typedef {import("./store.js").TallyState} TallyState
 * @typedef {{ outcome: "saved", state: TallyState, refused: Record<string, import("./store.js").Refused> }} Saved
 * @typedef {{ outcome: "sent" | "returned" }} FormReply
 * @typedef {{ outcome: "refused", cause: string }} Refusal
 */

const PATIENCE_MS = 15_000;

/** Why the last attempt got nowhere. @type {"" | "no-signal" | "signed-out"} */
export let obstacle = "";

/**
 * Gives null if the site did not answer, or the owner is not signed in. It may still have acted, hence the token.
 * @param {string} address
 * @param {[string, string][]} fields
 * @returns {Promise<Saved | FormReply | Refusal | null>}
 */
export async function post(address, fields) {
  // The page may be a copy from before the last sign-in, which changed the token.
  const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  const reply = await fetch(address, {
    method: "POST",
    body: new URLSearchParams(fields),
    headers: { "X-CSRFToken": csrf, "Outbox-Owner": reader },
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((response) => (response.status === 403 && !csrf ? { outcome: "signed-out" } : response.json()))
    .catch(() => ({ outcome: "no-signal" }));
  obstacle = ["no-signal", "signed-out"].includes(reply.outcome) ? reply.outcome : "";
  announce();
  return obstacle ? null : reply;
}
