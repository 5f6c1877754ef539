// A form marked data-keeps="TITLE" is kept on the device as it is filled in, and sent when it can be. Its data-page is
// where it is filled in, and its data-next is where to go once it is sent.

import { fill, notice } from "./elements.js";
import { readForm } from "./form_entries.js";
import { addHidden, restore, valuesOf } from "./form_values.js";
import { discardButton, prospects } from "./notices.js";
import { flush } from "./outbox.js";
import { announce, newToken, reader, remove, watch, write } from "./store.js";

// The hidden fields that say which report the page showed.
const STAMPS = ["read", "report"];
const MOVED_ON = "A result or an objection has been entered since you filled this in. Read it before you send yours.";
const MORE_ROWS = "The rows that you added are kept too; add another to see them.";

/** @param {HTMLFormElement} form */
function attach(form) {
  const { keeps: title = "", page = "", next = page } = form.dataset;
  const key = `${next} ${form.dataset.name ?? ""}`;
  const action = form.getAttribute("action") ?? location.pathname + location.search;
  const stamp = STAMPS.map((name) => new FormData(form).get(name)).join();
  const status = Object.assign(document.createElement("div"), { className: "kept-form", role: "status" });
  const found = readForm(key);
  const untouched = found ? null : JSON.stringify(valuesOf(form));
  const hasMoreRows = found && restore(form, found.fields, STAMPS);
  /** The button, once one is pressed on this page. @type {[string, string][] | null} */
  let pressed = null;

  /** @param {string} [token] */
  function keep(token) {
    const fields = [...valuesOf(form), ...((token && pressed) || [])];
    // A draft keeps the stamp that it began with, and so its warning, until it is sent.
    const began = token ? stamp : (readForm(key)?.stamp ?? stamp);
    write({ kind: "form", key, owner: reader, title, page, action, stamp: began, fields, token });
  }

  function draw() {
    const kept = readForm(key);
    if (!kept) return fill(status, []);
    const words = kept.stamp !== stamp && !kept.token ? [MOVED_ON] : prospects(kept);
    const discard = discardButton(kept, () => location.assign(next));
    fill(status, [notice("warning", "Not sent yet.", ...words, ...(hasMoreRows ? [MORE_ROWS] : []), discard)]);
  }

  // On the window, so that other scripts have first ticked whatever follows from the change.
  for (const type of ["input", "change"]) {
    window.addEventListener(type, ({ target }) => {
      if (!form.contains(/** @type {Node} */ (target))) return;
      if (JSON.stringify(valuesOf(form)) === untouched) remove(key);
      else keep();
    });
  }

  document.addEventListener("submit", async (event) => {
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    if (event.target !== form || event.defaultPrevented || button?.hasAttribute("formaction")) return;
    event.preventDefault();
    pressed = button?.name ? [[button.name, button.value]] : [];
    const waiting = readForm(key);
    const isSame = JSON.stringify(waiting?.fields) === JSON.stringify([...valuesOf(form), ...pressed]);
    if (!(waiting?.token && isSame)) keep(newToken());
    form.ariaBusy = "true";
    await flush();
    // Once it is answered, the page is on its way out.
    if (readForm(key)?.token) form.ariaBusy = null;
    status.scrollIntoView({ block: "nearest" });
  });

  window.addEventListener("answered", (event) => {
    const { sent, reply } = /** @type {CustomEvent} */ (event).detail;
    if (sent.key !== key) return;
    if (reply.outcome !== "returned") return location.assign(reply.outcome === "sent" ? next : page);
    if (!pressed) return;
    // Nothing was saved. Sent in the ordinary way, the form comes back with its faults marked.
    write({ ...sent, token: undefined });
    for (const [name, value] of pressed) addHidden(form, name, value);
    form.submit();
  });

  form.dataset.kept = key;
  form.after(status);
  if (found) form.closest("details")?.setAttribute("open", "");
  if (found) form.before(notice("warning", "This form holds what you entered on this device and have not sent."));
  watch(draw);
}

for (const form of document.querySelectorAll("form")) if (form.dataset.keeps) attach(form);
// The notices at the top of the page now leave these forms out.
announce();
