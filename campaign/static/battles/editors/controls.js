// The controls and marks that decision forms are made of.

import { html, svg } from "../dom.js";
import { pinned } from "../effects.js";
import { UNITS, ahead, bearing, distance, drawn, line, within } from "../geometry.js";
import { glyph } from "../glyphs.js";

const COURSES = Array.from({ length: 12 }, (_, index) => [index + 1, index + 1]);

export const labelled = (words, control) => html("label", {}, html("span", {}, words), control);
export const note = (words) => html("p", { class: "small muted" }, words);
export const oneDecimal = (number) => Number(number.toFixed(1));

// `choices` are [value, words] pairs.
export function select(choices, chosen, attributes = {}) {
  const control = html("select", attributes);
  offer(control, choices, chosen);
  return control;
}

export function offer(control, choices, chosen) {
  control.replaceChildren(...choices.map(([value, words]) => html("option", { value, selected: String(value) === String(chosen) }, words)));
}

export const course = (chosen, attributes) => select(COURSES, chosen, attributes);
export const checkbox = (checked, attributes = {}) => html("input", { type: "checkbox", checked: Boolean(checked), ...attributes });
export const ticked = (box, words) => html("label", { class: "tick" }, box, words);
export const number = (value, min, max, attributes = {}) => html("input", { type: "number", required: true, value, min, max, ...attributes });

// A place within `reach` of `start`, set by a click or typed as a course and a distance.
export class Placer {
  constructor(start, reach, place = start) {
    Object.assign(this, { start, reach });
    const retype = () => {
      this.place = within(this.start, ahead(this.start, Number(this.course.value), Number(this.length.value)), reach);
    };
    this.course = number(12, 0, 12, { step: "any", input: retype });
    this.length = number(0, 0, null, { step: "any", input: retype });
    this.controls = [labelled("Course", this.course), labelled(`Distance, to ${oneDecimal(reach)}″`, this.length)];
    this.#put(place);
  }

  // Typing a place is as good as ticking the box that makes use of it.
  ticks(box) {
    for (const input of [this.course, this.length]) input.addEventListener("input", () => (box.checked = true));
  }

  moveTo(spot) {
    this.#put(within(this.start, spot, this.reach));
  }

  #put({ x, y }) {
    this.place = { x, y };
    this.course.value = oneDecimal((bearing(this.start, this.place) + 12) % 12) || 12;
    this.length.value = oneDecimal(distance(this.start, this.place));
  }
}

export const ring = (centre, radius, look = "") => svg("circle", { class: `plan ring ${look}`, transform: `translate(${drawn(centre)})`, r: radius * UNITS });
export const route = (places, look = "") => svg("path", { class: `plan route ${look}`, d: line(places) });
export const dot = (place) => pinned(place, {}, svg("circle", { class: "option", r: 1.6 }));
export const caption = (place, words) => pinned(place, {}, svg("text", { class: "tag range", y: -16 }, words));

// A piece as it would stand after a move.
export function ghost(piece, place, facing) {
  return pinned(place, { class: "ghost" }, svg("g", { transform: `rotate(${30 * facing})` }, glyph({ ...piece, velocity: 0 })));
}

export function wedge(centre, middle, span, reach) {
  const [start, end] = [-0.5, 0.5].map((half) => drawn(ahead(centre, middle + half * span, reach)));
  return svg("path", { class: "plan ring", d: `M${drawn(centre)}L${start}A${reach * UNITS} ${reach * UNITS} 0 0 1 ${end}Z` });
}
