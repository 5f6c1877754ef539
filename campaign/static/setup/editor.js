// The map editor: four tools, worked by pointer or by a hex cursor on the keyboard.

import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { Inspector } from "./inspector.js";
import { Autosave, SaveByForm } from "./saving.js";

const DRAG_PIXELS = 5;
const ZOOM_STEP = 1.25;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("editor-data").textContent);
const svg = byId("board");
const toolButtons = [...document.querySelectorAll("[data-tool]")];

const chart = new Chart(data, () => {
  board.draw(chart);
  refresh();
  saver.changed();
});
const board = new Board(svg, data.colours, (event) => event.isPrimary && carriedBy(event));
const inspector = new Inspector(byId("inspector"), chart, select);
const saver = data.autosave
  ? new Autosave({ ...data.autosave, chart, status: byId("save-status"), report: byId("map-report") })
  : new SaveByForm(byId("map-form"), chart);

let tool = "select";
let selected = null;
let cursor = { q: 0, r: 0 };
let drag = null;

const carriedBy = (event) => tool === "select" && chart.at(board.hexAt(event));
const say = (text) => (byId("board-status").textContent = text);

function refresh() {
  if (!chart.system(selected)) selected = null;
  board.mark(cursor, chart.system(selected));
  inspector.show(selected);
  document.querySelector('[data-command="undo"]').disabled = !chart.canUndo;
}

function select(id) {
  selected = id;
  const system = chart.system(id);
  if (system) cursor = { q: system.q, r: system.r };
  board.reveal(cursor);
  refresh();
}

function chooseTool(name) {
  tool = name;
  for (const button of toolButtons) button.ariaPressed = String(button.dataset.tool === name);
  if (name === "lane") select(null);
  say(toolButtons.find((button) => button.dataset.tool === name).title);
}

const tools = {
  select(system) {
    select(system?.id);
    say(system ? `${system.name} is selected.` : "Nothing is selected.");
  },
  add(system) {
    if (system) return tools.select(system);
    select(chart.add(cursor, data.spareNames));
    say(`Added ${chart.system(selected).name}.`);
  },
  lane(system) {
    const from = chart.system(selected);
    if (!system || system === from) return tools.select(null);
    select(from ? null : system.id);
    if (!from) return say(`From ${system.name}: now choose the other end.`);
    const joined = chart.toggleLane(from.id, system.id);
    say(`${joined ? "Joined" : "Parted"} ${from.name} and ${system.name}.`);
  },
  erase(system) {
    if (!system) return;
    chart.remove(system.id);
    say(`Erased ${system.name}.`);
  },
};

const commands = {
  undo: () => chart.undo(),
  "zoom-in": () => board.viewport.zoom(ZOOM_STEP),
  "zoom-out": () => board.viewport.zoom(1 / ZOOM_STEP),
  fit: () => board.fit(chart.systems),
  clear() {
    chart.clear();
    chooseTool("add");
  },
};

function moveCursor(hex) {
  cursor = hex;
  board.mark(cursor, chart.system(selected));
}

/** Rows are staggered, so up and down zigzag in order to keep to one column. */
function step({ q, r }, key) {
  const odd = r & 1;
  return {
    ArrowLeft: { q: q - 1, r },
    ArrowRight: { q: q + 1, r },
    ArrowUp: { q: q + 1 - odd, r: r - 1 },
    ArrowDown: { q: q - odd, r: r + 1 },
  }[key];
}

function onArrow({ key, shiftKey }) {
  const carried = shiftKey && chart.system(selected);
  const hex = step(carried || cursor, key);
  if (carried && !chart.move(selected, hex)) return say(`${chart.at(hex).name} is in the way.`);
  moveCursor(hex);
  board.reveal(hex);
  say(`${chart.at(hex)?.name ?? "Empty"}, hex ${hex.q}, ${hex.r}.`);
}

svg.addEventListener("keydown", (event) => {
  const useTool = () => tools[tool](chart.at(cursor));
  const keys = {
    Enter: useTool,
    " ": useTool,
    Delete: () => tools.erase(chart.at(cursor)),
    Escape: () => tools.select(null),
    "+": commands["zoom-in"],
    "=": commands["zoom-in"],
    "-": commands["zoom-out"],
    ...Object.fromEntries(Object.keys(tools).map((name) => [name[0], () => chooseTool(name)])),
  };
  const plainKey = event.key.startsWith("Arrow") ? onArrow : keys[event.key];
  const action = event.ctrlKey || event.metaKey || event.altKey ? event.key === "z" && commands.undo : plainKey;
  if (!action) return;
  event.preventDefault();
  action(event);
});

svg.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  svg.setPointerCapture(event.pointerId);
  // A second finger makes it a pinch, which uses no tool.
  drag = event.isPrimary ? { last: event, carried: carriedBy(event), moved: false } : null;
});

svg.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const [across, down] = [event.clientX - drag.last.clientX, event.clientY - drag.last.clientY];
  if (!drag.moved && Math.hypot(across, down) < DRAG_PIXELS) return;
  Object.assign(drag, { moved: true, last: event });
  if (drag.carried) moveCursor(board.hexAt(event));
});

svg.addEventListener("pointerup", (event) => {
  if (!drag) return;
  const { moved, carried } = drag;
  drag = null;
  if (moved && !carried) return;
  moveCursor(board.hexAt(event));
  if (!moved) return tools[tool](chart.at(cursor));
  const there = chart.at(cursor);
  if (chart.move(carried.id, cursor)) say(`Moved ${carried.name}.`);
  else if (there !== carried) say(`${there.name} is in the way.`);
  select(carried.id);
});

svg.addEventListener("pointercancel", () => (drag = null));

for (const button of toolButtons) button.addEventListener("click", () => chooseTool(button.dataset.tool));
for (const button of document.querySelectorAll("[data-command]")) {
  button.addEventListener("click", commands[button.dataset.command]);
}

board.fit(chart.systems);
board.draw(chart);
chooseTool(chart.systems.length ? "select" : "add");
refresh();
