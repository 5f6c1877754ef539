// The site drew the ground result's form without knowing of a tally that is still on this device.

import { everything, isUnsent } from "./store.js";

const form = /** @type {HTMLFormElement | null} */ (document.querySelector("form[data-name=verdict]"));
const battle = location.pathname.replace(/[^/]+\/$/, "");

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement | null | undefined} */ (form?.elements.namedItem(name));

for (const kept of everything()) {
  if (kept.kind !== "tally" || !kept.page.startsWith(battle)) continue;
  if (!isUnsent(kept) && !(document.body.dataset.copiedAt && kept.state?.isKept)) continue;
  const share = field(`${kept.page.split("/").at(-2)}_percent_lost`);
  if (share?.required) {
    share.required = false;
    document
      .getElementById(`${share.id}_helptext`)
      ?.replaceChildren("Leave this empty to use the tally on this device.");
  }
  const [turns, turn] = [field("turns"), kept.changes.turn?.now ?? kept.state?.entries.turn];
  if (turns && !field("seen")?.value && Number(turn) > Math.max(1, Number(turns.value))) turns.value = turn;
}
