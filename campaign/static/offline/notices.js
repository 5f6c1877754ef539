// At the top of any page: what is unsent on this device.

import { button, fill, link, notice, signInLink } from "./elements.js";
import { waitsForTally } from "./outbox.js";
import { obstacle } from "./post.js";
import { everything, isUnsent, reader, remove, unsent, watch } from "./store.js";

/** @typedef {import("./store.js").Kept} Kept */

const region = Object.assign(document.createElement("div"), { id: "unsent", role: "status" });
document.querySelector(".messages")?.append(region);

/** A tally or form on this page speaks for itself. @param {Kept} kept */
const isHere = (kept) => document.querySelector(`form[data-kept="${CSS.escape(kept.key)}"]`) !== null;

/** @param {Kept} kept @returns {(string | Node)[]} */
export function prospects(kept) {
  if (kept.refusal) return [kept.refusal];
  if (kept.kind === "form" && !kept.token) return ["What you entered is kept on this device."];
  if (kept.kind === "tally" && Object.values(kept.changes).some((change) => change.refused)) {
    return ["Some entries need a look."];
  }
  if (obstacle === "signed-out") return ["You are signed out.", signInLink(), "again, and it will be sent."];
  if (obstacle) return ["It is kept on this device, and will be sent when there is a signal."];
  return [waitsForTally(kept) ? "It will be sent once the tally is." : "Sending…"];
}

/** @param {Kept} kept @param {() => void} [after] */
export const discardButton = (kept, after) =>
  button("Discard", () => {
    if (!window.confirm(`Lose what is not sent of “${kept.title}”?`)) return;
    remove(kept.key);
    after?.();
  });

/** @param {Kept} kept */
function describe(kept) {
  const stuck = kept.kind === "tally" && kept.refusal ? Object.values(kept.changes) : [];
  const entries = stuck.map((change) => `${change.words}.`);
  const parts = ["Not sent:", link(`${kept.title}.`, kept.page), ...prospects(kept), ...entries, discardButton(kept)];
  return notice(kept.refusal ? "error" : "warning", ...parts);
}

const STRANDED =
  "This device holds unsent entries of the person who was last signed in. " +
  "They are sent if that person signs in again, and lost if anyone else does.";

/** @type {Kept[]} */
const delivered = [];

function draw() {
  if (!reader) return fill(region, everything().some(isUnsent) ? [notice("warning", STRANDED)] : []);
  const elsewhere = unsent().filter((kept) => !isHere(kept));
  const done = delivered.map((kept) => notice("success", "Sent:", link(`${kept.title}.`, kept.page)));
  fill(region, [...done, ...elsewhere.map(describe)]);
}

window.addEventListener("answered", (event) => {
  const { sent, reply } = /** @type {CustomEvent} */ (event).detail;
  if (reply.outcome === "sent" && !isHere(sent)) delivered.push(sent);
  draw();
});
watch(draw);
