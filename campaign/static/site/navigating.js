// A poll may ask for the page to be reloaded. That must not overtake a link that the person has just followed.

const LONGEST_WAIT_MILLISECONDS = 20_000; // the page stays, if the link was a download or was given up

let leftAt = Number.NEGATIVE_INFINITY;

window.addEventListener("beforeunload", () => {
  leftAt = performance.now();
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, requestConfig } = /** @type {CustomEvent} */ (event).detail;
  const isLeaving = performance.now() - leftAt < LONGEST_WAIT_MILLISECONDS;
  if (isLeaving && requestConfig.verb === "get" && xhr.getResponseHeader("HX-Refresh")) event.preventDefault();
});
