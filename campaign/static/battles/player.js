// Plays a story on the table, with its controls, log and roster kept in step.

import { sentence } from "./dom.js";
import { Log } from "./log.js";
import { Roster } from "./roster.js";
import { Story } from "./story.js";
import { Table } from "./table.js";

const MILLISECONDS = { move: 1100, event: 800, other: 200 };
const FRAMES_AT_FULL_LENGTH = 4;
// Phases whose names mean something only to the engine.
const PHASES = {
  judge: "end of the turn",
  "emp-fades": "end of the turn",
  "end-evasion": "fire",
  "finish-manoeuvres": "move ships",
  "touch-down": "landings",
  "tend-fighters": "end of the turn",
  "age-missiles": "end of the turn",
  "clear-reaction-markers": "end of the turn",
  "screens-follow": "move ships",
  "take-up-vectors": "orders",
};
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  index = -1;
  isPlaying = false;
  // Called after each change of frame, and when someone selects a piece.
  onShow = () => {};
  onChoose = () => {};
  #timer = 0;
  #haste = 1;

  constructor(root, replay) {
    this.root = root;
    this.story = new Story(replay);
    this.table = new Table(root, this.story);
    this.log = new Log(root.querySelector("[data-log]"), (index) => this.seek(index));
    this.roster = new Roster(root, this.story, this.table, (id) => this.choose(id));
    this.scrubber = root.querySelector("[data-scrubber]");
    this.button = root.querySelector("[data-play]");
    this.speed = root.querySelector("[data-speed]");
    this.table.onClick = (_, piece) => this.choose(piece?.id ?? null);
    this.scrubber.addEventListener("input", () => this.seek(Number(this.scrubber.value)));
    this.button.addEventListener("click", () => (this.isPlaying ? this.pause() : this.play()));
    for (const button of root.querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => this.seek(this.index + Number(button.dataset.step)));
    }
    this.add(replay.frames);
  }

  get isAtEnd() {
    return this.index === this.story.last;
  }

  add(frames) {
    this.story.add(frames);
    this.log.extend(this.story.frames);
    this.scrubber.max = Math.max(0, this.story.last);
  }

  choose(id) {
    this.roster.select(id);
    this.onChoose(id);
  }

  seek(index) {
    this.pause();
    if (this.story.frames.length) this.#show(Math.min(Math.max(index, 0), this.story.last), 0);
  }

  // Show what has just happened in a live battle, in a few seconds however much it was.
  catchUp() {
    if (stillness.matches) this.seek(this.story.last);
    else this.play(Math.max(1, (this.story.last - this.index) / FRAMES_AT_FULL_LENGTH));
  }

  // `haste` multiplies the chosen speed.
  play(haste = 1) {
    if (this.isAtEnd) this.seek(0);
    this.pause();
    this.#haste = haste;
    this.#setPlaying(true);
    this.#advance();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#setPlaying(false);
  }

  #advance() {
    if (this.isAtEnd) return this.seek(this.index);
    const scene = this.story.at(this.index + 1);
    const hasMoves = scene.frame.pieces?.some(({ id }) => scene.pathJustFlown(id));
    const duration = MILLISECONDS[hasMoves ? "move" : scene.frame.log ? "event" : "other"] / (this.speed.value * this.#haste);
    this.#show(scene.index, stillness.matches ? 0 : duration * 0.9);
    this.#timer = setTimeout(() => this.#advance(), duration);
  }

  #setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.button.textContent = isPlaying ? "Pause" : "Play";
    this.table.svg.classList.toggle("playing", isPlaying);
  }

  #show(index, duration) {
    this.index = index;
    const scene = this.story.at(index);
    const { turn, phase, phase_label: label } = scene.frame;
    const moment = turn ? `Turn ${turn}: ${label ?? PHASES[phase] ?? sentence(phase).toLowerCase()}` : "Deployment";
    this.scrubber.value = index;
    this.scrubber.setAttribute("aria-valuetext", moment);
    this.root.querySelector("[data-moment]").textContent = moment;
    this.table.show(scene, duration);
    this.log.show(index);
    this.roster.show(scene);
    this.onShow();
  }
}
