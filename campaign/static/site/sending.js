// What every form does on its way out: it goes once for a double tap, and stays on the page if it cannot arrive.

import { explain, findObstacle, isTokenStale } from "./session.js";

const SECOND_TAP_MILLISECONDS = 400;
const FINGER_PIXELS = 24;

/** @type {MouseEvent | null} */
let lastTap = null;

// The server drops a second tap on a button of the same kind. Only the browser can tell that another kind of button
// has moved under the finger.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    const first = lastTap;
    lastTap = null;
    if (button?.type !== "submit" || button.form?.method !== "post" || event.detail === 0) return;
    const isNear = first && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < FINGER_PIXELS;
    if (isNear && event.timeStamp - first.timeStamp < SECOND_TAP_MILLISECONDS) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTap = event;
    }
  },
  true,
);
document.addEventListener("input", () => {
  lastTap = null;
});

/**
 * Says why something did not go through: under its form if it has one, and else at the top of the page.
 * @param {Element} source
 * @param {(string | Node)[]} words
 */
export function showRefusal(source, words) {
  const notice = document.querySelector("#connection-notice");
  if (!(notice instanceof HTMLElement)) return;
  notice.replaceChildren(...words);
  document.querySelector(".saved")?.remove();
  const form = source.closest("form");
  if (!form) {
    notice.hidden = false;
    return;
  }
  const refusal = Object.assign(/** @type {HTMLElement} */ (notice.cloneNode(true)), { id: "refusal", hidden: false });
  document.querySelector("#refusal")?.remove();
  (form.closest(".order") ?? form).after(refusal);
  refusal.scrollIntoView({ block: "nearest" });
}

/**
 * Explains an htmx request that got no answer, or that the session was to blame for.
 * @param {{elt: Element, xhr: XMLHttpRequest, requestConfig: {verb: string}}} request
 * @returns {Promise<boolean>} whether it was one of those
 */
export async function explainObstacle({ elt, xhr, requestConfig }) {
  /** @type {import("./session.js").Obstacle | null} */
  let obstacle = null;
  if ([0, 502, 503, 504].includes(xhr.status)) obstacle = "offline";
  else if (xhr.status === 401) obstacle = "signed-out";
  else if (xhr.status === 403) obstacle = await findObstacle();
  if (obstacle) showRefusal(elt, explain(obstacle, requestConfig.verb !== "get", true));
  return obstacle !== null;
}

document.addEventListener("htmx:confirm", async (event) => {
  const { elt, verb, issueRequest } = /** @type {CustomEvent} */ (event).detail;
  if (!isTokenStale() && (navigator.onLine || verb === "get")) return;
  event.preventDefault();
  const obstacle = await findObstacle();
  if (obstacle) showRefusal(elt, explain(obstacle, verb !== "get"));
  else issueRequest(true);
});

/** @type {HTMLFormElement | null} */
let checked = null;

/** @param {SubmitEvent} event */
export const isChecked = (event) => event.target === checked;

// A plain form leaves the page as it is sent. One that has much to lose, or reason for doubt, asks the site first.
window.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post" || event.defaultPrevented) return;
  const hasText = [...form.querySelectorAll("textarea")].some((area) => area.value);
  if (isChecked(event) || !(hasText || "checksSession" in form.dataset || isTokenStale() || !navigator.onLine)) return;
  event.preventDefault();
  const obstacle = await findObstacle();
  if (obstacle) return showRefusal(form, explain(obstacle, true));
  checked = form;
  form.requestSubmit(event.submitter);
  checked = null;
});
