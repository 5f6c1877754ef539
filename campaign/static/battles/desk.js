// One open decision: its form, filled with the captain's suggestion, and its plans drawn on the table.

import { html, sentence, svg } from "./dom.js";
import { caption } from "./editors/controls.js";
import { editorFor, promptFor } from "./editors/index.js";
import { ruleLink } from "./log.js";

export class Desk {
  #editor = null;
  #current = null;

  // `send(answer, finishesTurn)` submits, and `plot(ship, text)` asks the engine to read an order.
  constructor(decision, player, { send, plot }) {
    const { options, suggestion, view } = decision;
    Object.assign(this, { decision, options, suggestion, view, player, plot });
    // Editors draw pieces as they stand now, even while the table is still catching up.
    this.pieces = new Map(player.story.frames.flatMap(({ pieces = [] }) => pieces.map((piece) => [piece.id, piece])));
    this.undersides = new Map((view.notes.subships?.tokens ?? []).map((note) => [note.token, note]));
    this.#editor = editorFor(decision)(this);
    this.node = this.#form(send);
    const { parts, first } = this.#editor;
    this.#turnTo(parts.find(({ id }) => id === first) ?? parts[0]);
  }

  // The name of a piece or an action or, given its ship, of a system.
  name(id, ship) {
    const { names } = this.decision;
    const name = names[`${ship}/${id}`] ?? this.piece(id)?.name ?? names[id] ?? sentence(id);
    const underside = this.undersides.get(id);
    if (!underside) return name;
    const hider = underside.ships.map((each) => this.name(each)).join(" and ");
    return `${name} (${underside.real === false ? "dummy" : underside.real ? hider : `may be ${hider}`})`;
  }

  // Where something in the side's view is, unrounded, with its `course`.
  find(id) {
    const { ships, contacts, squadrons, enemy_squadrons: enemySquadrons, markers } = this.view;
    const found = [ships, contacts, squadrons, enemySquadrons, markers].find((each) => Object.hasOwn(each, id))?.[id];
    return found && found.status !== "aboard" ? { ...found, course: found.course ?? found.facing ?? 12 } : null;
  }

  piece(id) {
    return this.pieces.get(id);
  }

  enemies() {
    return [...Object.values(this.view.contacts), ...Object.values(this.view.enemy_squadrons)];
  }

  plannedFor(id) {
    return this.player.isAtEnd && this.#current?.id === id ? this.#current.planned?.() : null;
  }

  // Someone selected a piece on the table or in the list of forces.
  chose(id) {
    const part = this.#current?.id === id ? null : this.#editor.parts.find((each) => each.id === id);
    if (!part) return;
    this.#turnTo(part);
    part.node.scrollIntoView({ block: "nearest" });
  }

  click(spot, piece, isOnPiece) {
    const current = this.#current;
    const isTarget = piece && current?.wants?.(piece);
    const takesPlaces = current?.click && !current.wants;
    const isAnotherPart = piece && piece.id !== current?.id && this.#editor.parts.some(({ id }) => id === piece.id);
    if (!isTarget && piece && (takesPlaces ? isAnotherPart && isOnPiece : true)) return this.player.choose(piece.id);
    current?.click?.(spot, piece);
    this.player.roster.select(current?.id ?? null);
    this.redraw();
  }

  redraw() {
    if (!this.#editor) return;
    const { table, roster, isAtEnd } = this.player;
    const plans = this.#editor.parts.map((part) => svg("g", { class: part === this.#current ? "current" : "other" }, part.draw?.(part === this.#current)));
    const undersides = [...this.undersides.values()].filter(({ real }) => real).map(({ token }) => caption(this.find(token), "real"));
    table.layer("plans").replaceChildren(isAtEnd ? svg("g", {}, this.#editor.draw?.(), plans, undersides) : "");
    roster.select(roster.selected);
  }

  #turnTo(part) {
    this.#current = part;
    for (const each of this.#editor.parts) {
      each.node.classList.toggle("current", each === part);
      each.button.setAttribute("aria-pressed", each === part);
    }
    this.player.roster.select(part?.id ?? null);
    this.redraw();
  }

  get extent() {
    return this.#editor.parts.flatMap((part) => part.extent ?? part.planned?.() ?? []);
  }

  // The places to close in on, for a decision that concerns only some of the table.
  get closeShot() {
    return (this.#editor.concerns ?? []).map((id) => this.find(id)).filter(Boolean);
  }

  #part(part) {
    // A mouse's focus comes before its click, which would miss if the form shifted in between.
    const attend = ({ type, target }) => part !== this.#current && (type === "click" || target.matches(":focus-visible")) && this.#turnTo(part);
    part.button = html("button", { type: "button", class: "link subject" }, part.title ?? this.name(part.id));
    const controls = part.controls && html("div", { class: "controls" }, part.controls);
    part.node = html("li", { class: "part", click: attend, focusin: attend }, part.button, part.inline, controls);
    // A control that the browser cannot show would block the form in silence.
    part.node.addEventListener("invalid", () => this.#turnTo(part), true);
    return part.node;
  }

  #form(send) {
    const [title, advice, rule] = promptFor(this.decision);
    const submit = (event) => {
      event.preventDefault();
      send({ kind: this.suggestion.kind, ...this.#editor.answer(this.#current) }, event.submitter?.name === "finish");
    };
    // The second half of a double click would send the next decision unseen.
    const click = (event) => event.detail > 1 && event.target.matches("form > .row button") && event.preventDefault();
    const keydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!event.repeat) this.node.requestSubmit();
    };
    const parts = html("ul", { class: "plain" }, this.#editor.parts.map((part) => this.#part(part)));
    const sending = { class: "primary", title: "Ctrl+Enter", "aria-keyshortcuts": "Control+Enter" };
    const finishing = { name: "finish", title: "The computer captain makes your other decisions until the next turn" };
    return html(
      "form",
      { submit, click, keydown, input: () => this.redraw(), "data-kind": this.decision.kind, "data-number": this.decision.number },
      html("h2", { tabindex: -1 }, title),
      html("div", { class: "body" }, html("p", { class: "small muted" }, advice, " ", rule && ruleLink(rule)), parts, this.#editor.footer),
      html("div", { class: "row" }, html("button", sending, "Send"), html("button", finishing, "Send; captain ends the turn")),
    );
  }
}
