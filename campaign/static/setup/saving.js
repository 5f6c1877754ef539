// The two ways in which a chart reaches the site. Each warns before unsaved work is left behind.

import { tokenHeaders } from "../site/session.js";

const RETRY_MS = 5000;

/** For a running campaign, where a change needs a reason and is made all at once. */
export class SaveByForm {
  #unsaved = false;

  constructor(form, chart) {
    addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
    form.addEventListener("submit", () => {
      form.elements.starmap.value = JSON.stringify(chart.toJSON().starmap);
      this.#unsaved = false;
    });
  }

  changed() {
    this.#unsaved = true;
  }
}

/** For a draft: the chart is sent after each change, one request at a time. */
export class Autosave {
  #unsaved = false;
  #busy = false;

  constructor({ url, revision, drawnFrom, chart, status, report }) {
    Object.assign(this, { url, revision, drawnFrom, chart, status, report });
    addEventListener("beforeunload", (event) => (this.#unsaved || this.#busy) && event.preventDefault());
  }

  async changed() {
    this.#unsaved = true;
    if (this.#busy) return;
    this.#busy = true;
    this.#say("Saving…", "muted");
    let saved = true;
    while (this.#unsaved && saved) {
      this.#unsaved = false;
      saved = await this.#send();
    }
    this.#busy = false;
    if (saved) this.#say("Saved", "good");
    else this.#unsaved = true;
  }

  async #send() {
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "Content-Type": "application/json", "Drawn-From": this.drawnFrom, ...(await tokenHeaders()) },
        body: JSON.stringify({ revision: this.revision, ...this.chart.toJSON() }),
      });
      if ([401, 403].includes(response.status)) {
        this.#say("Not saved yet: you have been signed out. Sign in, in a new tab, and this map will be saved.", "bad");
        setTimeout(() => this.changed(), RETRY_MS);
        return false;
      }
      if (response.status < 500 && !response.headers.get("Content-Type")?.includes("json")) {
        this.#say("Not saved: this draft has been started or discarded.", "bad");
        return false;
      }
      const reply = await response.json();
      if (!response.ok) {
        this.#say(`Not saved: ${reply.message}`, "bad");
        return false;
      }
      this.revision = reply.revision;
      this.drawnFrom = reply.drawnFrom;
      this.report.innerHTML = reply.report;
      return true;
    } catch {
      this.#say("Not saved: the site did not answer. Trying again…", "bad");
      setTimeout(() => this.changed(), RETRY_MS);
      return false;
    }
  }

  #say(text, tone) {
    this.status.textContent = text;
    this.status.className = tone;
  }
}
