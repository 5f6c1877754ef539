// Asks the service worker to keep this page and those that go with it, or says why the page is not as usual.

import { reader } from "./store.js";

const note = /** @type {HTMLElement} */ (document.querySelector("[data-offline-pages]"));
const { copiedAt } = document.body.dataset;

/** @param {"copy" | "insecure"} when */
const show = (when) => note.querySelector(`[data-when=${when}]`)?.removeAttribute("hidden");

export async function keepCopies() {
  if (!window.isSecureContext) return;
  const pages = [...(note.dataset.offlinePages ?? "").split(" ").filter(Boolean), location.pathname + location.search];
  await navigator.serviceWorker.register("/worker.js");
  (await navigator.serviceWorker.ready).active?.postMessage({ reader, pages });
}

if (copiedAt) {
  const when = new Date(copiedAt).toLocaleString("en-GB", { weekday: "long", hour: "2-digit", minute: "2-digit" });
  note.querySelector("time")?.replaceChildren(`on ${when}`);
  show("copy");
} else if (window.isSecureContext) {
  // With no signal there is nothing to copy; the next page that opens asks again.
  keepCopies().catch(console.warn);
} else show("insecure");
