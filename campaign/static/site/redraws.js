// A part of a page that keeps itself up to date is drawn again when someone else acts. Whatever was chosen or typed
// in it, and not yet sent, is put back if its form is still there.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const REDRAWN = ["csrfmiddlewaretoken", "seen", "as_drawn"];

/** @type {WeakSet<EventTarget>} */
const touched = new WeakSet();
document.addEventListener("input", ({ target }) => target && touched.add(target));

/** Every control, by a name that outlasts a redraw: what its form is about, and its place among those of its name. */
function controls() {
  /** @type {Map<string, Control>} */
  const found = new Map();
  for (const form of document.forms) {
    const all = /** @type {Control[]} */ ([...form.querySelectorAll("input, select, textarea")]);
    const fixed = all.filter(({ type, name }) => type === "hidden" && !REDRAWN.includes(name));
    const about = [form.getAttribute("action"), fixed.map(({ value }) => value)];
    for (const control of all.filter(({ type }) => type !== "hidden" && type !== "file")) {
      const place = isTick(control) ? control.value : all.filter(({ name }) => name === control.name).indexOf(control);
      found.set(JSON.stringify([about, control.name, place]), control);
    }
  }
  return found;
}

/** @param {Control} control */
const isTick = ({ type }) => type === "checkbox" || type === "radio";

/** @type {[string, Control][]} */
let unsent = [];
/** @type {Element | null} */
let focused = null;

document.addEventListener("htmx:beforeSwap", (event) => {
  const { requestConfig, target } = /** @type {CustomEvent} */ (event).detail;
  const isPoll = requestConfig.verb === "get" && !requestConfig.triggeringEvent?.isTrusted;
  unsent = isPoll ? [...controls()].filter(([, control]) => touched.has(control) && target.contains(control)) : [];
  focused = document.activeElement;
});

document.addEventListener("htmx:afterSwap", () => {
  const drawn = controls();
  for (const [name, old] of unsent.splice(0)) {
    const control = drawn.get(name);
    if (!control) continue;
    if (control instanceof HTMLSelectElement && ![...control.options].some(({ value }) => value === old.value))
      continue;
    if (control instanceof HTMLInputElement && old instanceof HTMLInputElement) control.checked = old.checked;
    control.value = old.value;
    touched.add(control);
    if (old === focused) control.focus({ preventScroll: true });
  }
});
