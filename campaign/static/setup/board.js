// Draws a chart on a hex grid, and turns screen points into hexes.

import { Viewport } from "../play/viewport.js";

const SVG = "http://www.w3.org/2000/svg";
const ROW = Math.sqrt(3) / 2;
const UNIT = 30;
const MARGIN = 2 * UNIT;
const [NARROWEST, WIDEST] = [6 * UNIT, 400 * UNIT];
const HEXAGON = [0, 1, 2, 3, 4, 5]
  .map((corner) => ((corner + 0.5) * Math.PI) / 3)
  .map((angle) => `${(UNIT / 2 / ROW) * Math.cos(angle)},${(UNIT / 2 / ROW) * Math.sin(angle)}`)
  .join(" ");

const centre = ({ q, r }) => ({ x: (q + r / 2) * UNIT, y: r * ROW * UNIT });

function shape(name, attributes, ...children) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function placed(hex, attributes, ...children) {
  const { x, y } = centre(hex);
  return shape("g", { transform: `translate(${x} ${y})`, ...attributes }, ...children);
}

function star(system, colour) {
  const parts = [shape("circle", { class: system.planet ? "world" : "void", r: system.planet ? 6 : 3 })];
  if (colour) parts.push(shape("circle", { class: "capital", r: 10, stroke: colour }));
  if (system.objective) parts.push(shape("path", { class: "objective", d: "M0-13 13 0 0 13-13 0Z" }));
  parts.push(shape("text", { y: 22 }, system.name));
  if (system.planet) {
    const facts = `${system.planet.income ?? 0}${system.planet.shipyard ? " · yard" : ""}`;
    parts.push(shape("text", { class: "income", y: 31 }, facts));
  }
  return placed(system, { "data-system": system.name }, ...parts);
}

export class Board {
  constructor(svg, colours, isTaken) {
    this.svg = svg;
    this.colours = colours;
    svg.setAttribute("viewBox", `0 0 ${NARROWEST} ${NARROWEST}`);
    this.viewport = new Viewport(svg, { widths: [NARROWEST, WIDEST], isTaken });
  }

  draw(chart) {
    const places = new Map(chart.systems.map((system) => [system.id, centre(system)]));
    const lanes = chart.lanes.map(([one, other]) => {
      const [from, to] = [places.get(one), places.get(other)];
      return shape("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
    });
    const stars = chart.systems.map((system) => star(system, this.colours[chart.capitals.indexOf(system.id)]));
    this.svg.querySelector(".content").replaceChildren(...lanes, ...stars);
  }

  mark(cursor, selected) {
    const marks = [placed(cursor, { class: "cursor" }, shape("polygon", { points: HEXAGON }))];
    if (selected) marks.push(placed(selected, { class: "selected" }, shape("polygon", { points: HEXAGON })));
    this.svg.querySelector(".marks").replaceChildren(...marks);
  }

  /** The hex under a pointer: the nearest of the four whose centres surround it. */
  hexAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    const r = Math.floor(point.y / UNIT / ROW);
    const corners = [r, r + 1].flatMap((row) => {
      const q = Math.floor(point.x / UNIT - row / 2);
      return [{ q, r: row }, { q: q + 1, r: row }];
    });
    const away = (hex) => Math.hypot(centre(hex).x - point.x, centre(hex).y - point.y);
    return corners.reduce((best, hex) => (away(hex) < away(best) ? hex : best));
  }

  fit(systems) {
    const points = [...systems, ...(systems.length < 6 ? [{ q: -3, r: -4 }, { q: 3, r: 4 }] : [])].map(centre);
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
    this.viewport.fit({ x, y, width: Math.max(...xs) + MARGIN - x, height: Math.max(...ys) + MARGIN - y });
  }

  /** Scroll just far enough to keep a hex in sight. */
  reveal(hex) {
    const point = centre(hex);
    const { x, y, scale } = this.viewport;
    const keep = (middle, pixels, at) => {
      const reach = Math.max(pixels / scale / 2 - UNIT, 0);
      return Math.min(Math.max(middle, at - reach), at + reach);
    };
    this.viewport.look(keep(x, this.svg.clientWidth, point.x), keep(y, this.svg.clientHeight, point.y));
  }
}
