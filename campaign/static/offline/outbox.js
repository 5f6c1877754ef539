// Sends whatever is waiting, from any page, and keeps trying.

import { sendForm } from "./form_entries.js";
import { unsent } from "./store.js";
import { sendTally, waiting } from "./tally_changes.js";

const RETRY_MS = 5000;

let queue = Promise.resolve(true);
let timer = 0;

/** The folder of the battle that it is about. @param {import("./store.js").Kept} kept */
const battleOf = (kept) => kept.page.split("/").slice(0, 5).join("/");

/** A result is worked out from the tally, so it waits while any of that is unsent. @param {import("./store.js").Kept} kept */
export const waitsForTally = (kept) =>
  kept.kind === "form" && unsent().some((one) => one.kind === "tally" && battleOf(one) === battleOf(kept));

const next = () =>
  unsent().find((kept) => {
    if (kept.refusal) return false;
    return kept.kind === "tally" ? kept.sending || waiting(kept).length : kept.token && !waitsForTally(kept);
  });

async function drain() {
  clearTimeout(timer);
  for (let kept = next(); kept; kept = next()) {
    if (await (kept.kind === "tally" ? sendTally(kept.key) : sendForm(kept.key))) continue;
    timer = setTimeout(flush, RETRY_MS);
    return false;
  }
  return true;
}

/** One request at a time. @param {() => Promise<boolean>} task */
export function inTurn(task) {
  queue = queue.then(task, task);
  return queue;
}

let asked = /** @type {Promise<boolean> | null} */ (null);

/** Gives false if something could not be sent, and will be tried again. */
export function flush() {
  asked ??= inTurn(() => {
    asked = null;
    return drain();
  });
  return asked;
}

window.addEventListener("online", flush);
document.addEventListener("visibilitychange", flush);
flush();
