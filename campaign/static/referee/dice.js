// The half of the dice check that needs no trust in the server: this browser does the hashing, and keeps every hash
// that it has been shown, so that one swapped later is noticed.

const list = document.querySelector("[data-campaign]");
const rows = [...list.querySelectorAll("[data-hash]")];
const storageKey = `hashes ${list.dataset.campaign}`;
const remembered = JSON.parse(localStorage.getItem(storageKey) ?? "{}");

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function mark(row, words, tone) {
  Object.assign(row.querySelector("[data-verdict]"), { textContent: words, className: `badge ${tone}` });
}

for (const row of rows) {
  const { hash, seed } = row.dataset;
  remembered[hash] ??= seed ? "revealed" : "sealed";
  if (!seed) {
    mark(row, "Remembered", "");
  } else if (crypto.subtle) { // It exists only on HTTPS and loopback.
    if ((await sha256(seed)) !== hash) mark(row, "Your browser finds no match", "bad");
    else mark(row, remembered[hash] === "sealed" ? "Fits the hash you saw" : "Checked by your browser", "good");
  }
}
localStorage.setItem(storageKey, JSON.stringify(remembered));

const vanished = Object.keys(remembered).filter((hash) => !rows.some((row) => row.dataset.hash === hash));
if (vanished.length) {
  const notice = document.querySelector("#vanished");
  notice.textContent = `This browser was once shown a hash that is no longer listed: ${vanished.join(", ")}. That is to be expected if the log tells of a restore. If not, ask the referee why.`;
  notice.hidden = false;
}
