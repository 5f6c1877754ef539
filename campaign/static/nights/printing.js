// The link that leads here says Print, so the dialogue opens by itself. A reload or Back does not open it again.

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (visit?.type === "navigate") window.addEventListener("load", () => window.print());
