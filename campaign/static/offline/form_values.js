// Reading a form's entries, and putting them back.

/** @typedef {[string, string][]} Fields */

/** @param {HTMLFormElement} form @returns {Fields} */
export const valuesOf = (form) =>
  [...new FormData(form)].flatMap(([name, value]) => (name === "csrfmiddlewaretoken" ? [] : [[name, String(value)]]));

/** @param {HTMLFormElement} form @param {string} name @param {string} value */
export function addHidden(form, name, value) {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

/** @param {Element} control */
function unfold(control) {
  for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
}

/**
 * Fields named in `fresh` stay as the page has them. Rows that were added to the form, and whose names start with its
 * `data-rows`, go back in as hidden fields; gives whether there were any.
 * @param {HTMLFormElement} form @param {Fields} fields @param {string[]} fresh
 */
export function restore(form, fields, fresh) {
  const kept = new URLSearchParams(fields);
  const unused = [...fields];
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input, select, textarea"));
  for (const control of controls) {
    if (control.disabled || fresh.includes(control.name)) continue;
    const before = [control.value, control.checked].join();
    if (["checkbox", "radio"].includes(control.type)) {
      // A row of boxes can share one name and value, and then each entry ticks one box.
      const place = unused.findIndex(([name, value]) => name === control.name && value === control.value);
      control.checked = place >= 0;
      if (control.checked) unused.splice(place, 1);
    } else control.value = kept.get(control.name) ?? control.value;
    if ([control.value, control.checked].join() !== before) unfold(control);
  }
  const { rows } = form.dataset;
  const added = fields.filter(([name]) => rows && name.startsWith(rows) && !form.elements.namedItem(name));
  for (const [name, value] of added) addHidden(form, name, value);
  return added.some(([, value]) => value);
}
