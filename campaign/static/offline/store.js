// What this device keeps for the person who is signed in: one record for each tally or form.

/**
 * @typedef {{ at: number, isKept: boolean, entries: Record<string, string>, standing: string }} TallyState
 * @typedef {{ reason: "collision" | "gone" | "invalid", cause: string }} Refused
 * @typedef {{ was: string, now: string, words: string, refused?: Refused }} Change
 *
 * @typedef {object} Common
 * @property {string} key
 * @property {string} owner
 * @property {string} title
 * @property {string} page The address at which the person can see it.
 * @property {string} [refusal] Why the site would not take it.
 *
 * @typedef {object} TallyPart
 * @property {"tally"} kind
 * @property {Record<string, Change>} changes
 * @property {{ token: string, changes: Record<string, Change> }} [sending] Sent again unchanged until it is answered.
 * @property {TallyState} [state] The newest that the site has sent.
 *
 * @typedef {object} FormPart
 * @property {"form"} kind
 * @property {string} action
 * @property {[string, string][]} fields
 * @property {string} stamp How the battle's result stood when the form was drawn.
 * @property {string} [token] Set once the person has pressed a button that sends it.
 *
 * @typedef {Common & TallyPart} KeptTally
 * @typedef {Common & FormPart} KeptForm
 * @typedef {KeptTally | KeptForm} Kept
 */

const PREFIX = "kept:";
export const COPIES = "copies";
export const reader = document.body.dataset.reader ?? "";

/** @param {string} key @returns {Kept | null} */
export const read = (key) => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");

/** @returns {Kept[]} */
export const everything = () =>
  Object.keys(localStorage)
    .filter((name) => name.startsWith(PREFIX))
    .flatMap((name) => read(name.slice(PREFIX.length)) ?? []);

/** @param {Kept} kept */
export const isUnsent = (kept) => kept.kind === "form" || Object.keys(kept.changes).length > 0;

export const unsent = () => everything().filter((kept) => kept.owner === reader && isUnsent(kept));

/** @param {Kept} kept */
export function write(kept) {
  localStorage.setItem(PREFIX + kept.key, JSON.stringify(kept));
  announce();
}

/** @param {string} key */
export function remove(key) {
  localStorage.removeItem(PREFIX + key);
  announce();
}

export const announce = () => window.dispatchEvent(new Event("kept"));

/** Call `listener` now, and after each change in this tab or another. @param {() => void} listener */
export function watch(listener) {
  window.addEventListener("kept", listener);
  window.addEventListener("storage", listener);
  listener();
}

/** `crypto.randomUUID` needs HTTPS. */
export const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
