// No page is cached, so Back draws a form afresh, with a new token, and the browser then refills what was typed. The
// token that was sent is kept with the page's place in the history, so that the same form sent again is known as a repeat.

const token = document.querySelector("input[type=hidden][name=token]");

if (token instanceof HTMLInputElement) {
  const [arrival] = performance.getEntriesByType("navigation");
  const cameBack = arrival instanceof PerformanceNavigationTiming && arrival.type === "back_forward";
  if (cameBack && history.state?.sentToken) token.value = history.state.sentToken;
  token.form?.addEventListener("submit", () => history.replaceState({ ...history.state, sentToken: token.value }, ""));
}
