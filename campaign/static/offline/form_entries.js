// Sending a form that the device kept.

import { post } from "./post.js";
import { read, remove, write } from "./store.js";

/** @param {string} key */
export const readForm = (key) => /** @type {import("./store.js").KeptForm | null} */ (read(key));

/** Gives false if it got nowhere. Otherwise the window hears of it in an `answered` event. @param {string} key */
export async function sendForm(key) {
  const sent = readForm(key);
  if (!sent?.token) return true;
  const reply = await post(sent.action, [...sent.fields, ["outbox-token", sent.token]]);
  if (!reply) return false;
  const kept = readForm(key);
  if (kept?.token !== sent.token) return true;
  if (reply.outcome === "sent") remove(key);
  else {
    const refusal =
      reply.outcome === "refused" ? reply.cause : "The site has a question about it. Send it from its page to see.";
    write({ ...kept, token: undefined, refusal });
  }
  window.dispatchEvent(new CustomEvent("answered", { detail: { sent, reply } }));
  return true;
}
