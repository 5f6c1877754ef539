// The view onto a table that has no edges. It follows the fight until someone pans or zooms.

import { Viewport } from "../play/viewport.js";
import { UNITS } from "./geometry.js";

const MARGIN_PIXELS = 55;
const CLOSEST_FRAMING = 1.1;
const ROOM_TO_ROAM = 60 * UNITS;

export class Camera extends Viewport {
  follows = true;

  // Every move by hand comes through here. `svg` is told of each change by a "looked" event.
  look(x, y, scale) {
    this.follows = false;
    this.#show(x, y, scale);
  }

  // The constructor calls this before there is anything to frame.
  fit() {
    super.look(0, 0, 0.5);
  }

  // The shot that holds all of `places`.
  framing(places) {
    const xs = places.map(({ x }) => x * UNITS);
    const ys = places.map(({ y }) => -y * UNITS);
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
    this.whole = { x: left - ROOM_TO_ROAM, y: top - ROOM_TO_ROAM, width: width + 2 * ROOM_TO_ROAM, height: height + 2 * ROOM_TO_ROAM };
    const room = (pixels) => Math.max(pixels - 2 * MARGIN_PIXELS, pixels * 0.72);
    const scale = Math.min(room(this.svg.clientWidth) / width, room(this.svg.clientHeight) / height, CLOSEST_FRAMING);
    return { x: left + width / 2, y: top + height / 2, scale: scale || this.scale };
  }

  glide(from, to, share) {
    if (!this.follows) return;
    const part = (key) => from[key] + (to[key] - from[key]) * share;
    this.#show(part("x"), part("y"), part("scale"));
  }

  placeUnder(pointer) {
    const { x, y } = new DOMPoint(pointer.clientX, pointer.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return { x: x / UNITS, y: -y / UNITS };
  }

  #show(x, y, scale) {
    super.look(x, y, scale);
    this.svg.dispatchEvent(new Event("looked"));
  }
}
