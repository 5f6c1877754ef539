// Shows how far an export or import has got, while its form waits for the answer.

const EVERY_MS = 500;

/**
 * @param {HTMLElement} meter
 * @param {boolean} isUpload The page is then replaced when the work is over. After a download it stays.
 */
async function watch(meter, isUpload) {
  const words = /** @type {HTMLElement} */ (meter.querySelector("[role=status]"));
  const bar = /** @type {HTMLProgressElement} */ (meter.querySelector("progress"));
  words.textContent = isUpload ? "Sending the file" : "Starting";
  bar.removeAttribute("value");
  meter.hidden = false;
  for (;;) {
    await new Promise((resume) => setTimeout(resume, EVERY_MS));
    const reply = await fetch(meter.dataset.transfer ?? "").catch(() => null);
    if (!reply?.ok) break;
    /** @type {{under_way: {step: string, percent: number} | null}} */
    const { under_way: work } = await reply.json();
    if (work) {
      if (words.textContent !== work.step) words.textContent = work.step;
      bar.value = work.percent;
    } else if (!isUpload) break;
  }
  meter.hidden = true;
}

window.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const meter = /** @type {HTMLElement | null} */ (form.querySelector("[data-transfer]"));
  if (meter?.hidden && !event.defaultPrevented) watch(meter, form.enctype === "multipart/form-data");
});
