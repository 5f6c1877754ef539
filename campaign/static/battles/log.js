// The log beside the table: each line with its dice and rule, and a way to that moment.

import { html } from "./dom.js";

export function ruleLink(rule) {
  const href = document.querySelector("[data-rule-url]").dataset.ruleUrl.replace("RULE", encodeURIComponent(rule));
  return html("a", { class: "rule", href }, rule);
}

export class Log {
  #entries = [];
  #reached = -1;
  #turn = null;
  #list = null;

  constructor(box, seek) {
    this.box = box;
    this.seek = seek;
    new ResizeObserver(() => this.#scrollToNow()).observe(box);
  }

  // Write the lines of any frames that have not been written yet.
  extend(frames) {
    for (let index = this.#entries.length; index < frames.length; index += 1) {
      const { turn, log = [] } = frames[index];
      if (log.length && turn !== this.#turn) this.#beginTurn(turn);
      const entries = log.map((line) => this.#entry(line, index));
      this.#list?.append(...entries);
      this.#entries.push(entries);
    }
  }

  show(index) {
    const [first, last] = [Math.max(0, Math.min(index, this.#reached)), Math.max(index, this.#reached)];
    for (let each = first; each <= last; each += 1) {
      const look = ["past", "now", "later"][Math.sign(each - index) + 1];
      for (const entry of this.#entries[each]) entry.className = look;
    }
    this.#reached = index;
    this.#scrollToNow();
  }

  #scrollToNow() {
    const latest = this.#entries.findLast((entries, each) => each <= this.#reached && entries.length)?.at(-1);
    this.box.scrollTop = latest ? latest.offsetTop + latest.offsetHeight - this.box.clientHeight * 0.8 : 0;
  }

  #beginTurn(turn) {
    this.#turn = turn;
    this.#list = html("ol", { class: "plain" });
    this.box.append(html("h3", { class: "eyebrow" }, turn ? `Turn ${turn}` : "Before the battle"), this.#list);
  }

  #entry({ text, dice, rule }, index) {
    return html(
      "li",
      { class: "later", click: ({ target }) => target.closest("a") || this.seek(index) },
      `${text} `,
      html("span", { class: "roll" }, dice.map((face) => [html("span", { class: "die" }, face), " "]), rule && ruleLink(rule)),
    );
  }
}
