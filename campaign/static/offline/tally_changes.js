// A tally's changes: noting them, sending them, and taking in the site's answer.

import { post } from "./post.js";
import { newToken, read, write } from "./store.js";

/** @typedef {import("./store.js").KeptTally} KeptTally */

/** @param {string} key */
export const readTally = (key) => /** @type {KeptTally | null} */ (read(key));

/** @param {KeptTally} kept */
export const waiting = (kept) => Object.entries(kept.changes).filter(([, change]) => !change.refused);

/** @param {KeptTally} kept @param {string} entry @param {string} now @param {string} words */
export function note(kept, entry, now, words) {
  const earlier = kept.changes[entry];
  const was = earlier && !earlier.refused ? earlier.was : (kept.state?.entries[entry] ?? "");
  kept.changes[entry] = { was, now, words };
  write({ ...kept, refusal: undefined });
}

/**
 * Send what is waiting. With nothing waiting, this fetches other devices' changes. Gives false if it got nowhere.
 * @param {string} key
 * @param {[string, string][]} more Other fields of the tally's form.
 */
export async function sendTally(key, more = []) {
  const before = readTally(key);
  if (!before) return true;
  const sending = before.sending ?? { token: newToken(), changes: Object.fromEntries(waiting(before)) };
  const sent = Object.entries(sending.changes);
  if (sent.length && !before.sending) write({ ...before, sending });
  const shown = JSON.stringify(Object.fromEntries(sent.map(([entry, { was }]) => [entry, was])));
  const values = sent.map(([entry, { now }]) => /** @type {[string, string]} */ ([entry, now]));
  const reply = await post(before.page, [["shown", shown], ...values, ...more, ["outbox-token", sending.token]]);
  if (!reply) return false;

  // Meanwhile there may have been more taps, an answer to another tab, or a sign-out.
  const kept = readTally(key);
  if (!kept) return true;
  const isAnswered = kept.sending?.token === sending.token;
  if (isAnswered) kept.sending = undefined;
  kept.refusal = reply.outcome === "refused" ? reply.cause : undefined;
  if (reply.outcome === "saved") {
    if (reply.state.at >= (kept.state?.at ?? 0)) kept.state = reply.state;
    if (isAnswered) for (const [entry, { now }] of sent) settle(kept, entry, now, reply.refused[entry]);
  }
  write(kept);
  return true;
}

/** @param {KeptTally} kept @param {string} entry @param {string} sent @param {import("./store.js").Refused} [refused] */
function settle(kept, entry, sent, refused) {
  const change = kept.changes[entry];
  if (!change) return;
  if (refused) {
    if (change.now === sent) change.refused = refused;
  } else if (change.now === sent) delete kept.changes[entry];
  else change.was = sent;
}
