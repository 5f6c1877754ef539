// What a frame's events look like: shots, hits, explosions, scans and landings.

import { svg } from "./dom.js";
import { between, drawn, line } from "./geometry.js";

const SWARMS = ["fighters", "needlers", "ace", "parting-shot", "fighter-torpedoes"];

// A group at a place on the table whose contents keep their size on screen.
export function pinned(place, attributes, ...children) {
  return svg("g", { transform: `translate(${drawn(place)})`, ...attributes }, svg("g", { class: "upright" }, children));
}

export function effects(story, scene) {
  const events = (scene.frame.log ?? []).map(({ event }) => event);
  const lines = events.map((event, order) => effect(story, scene, event, order));
  return [...tethers(scene), ...lines, ...tolls(scene, events)].filter(Boolean);
}

function tethers({ tethers: held, pieces }) {
  const beams = [...held].map(([piece, holder]) => [pieces.get(holder), pieces.get(piece)]);
  return beams.map((ends) => ends.every(Boolean) && svg("path", { class: "ray tether", d: line(ends) }));
}

function effect(story, scene, event, order) {
  const find = (id) => scene.known.get(id);
  const ray = (from, to, look) => from && to && svg("path", { class: `ray ${look} ${story.allegiance(from)}`, d: line([from, to]) });
  switch (event.kind) {
    case "fired": {
      const [from, to] = [find(event.attacker), find(event.target)];
      if (!from || !to) return null;
      // Shots at one target fan out a little, so that each can be seen.
      const aim = { x: to.x + ((order % 5) - 2) * 0.15, y: to.y + ((order % 3) - 1) * 0.15 };
      const hit = event.damage || event.kills || event.surge || event.needled;
      const look = `${hit ? "hit" : "miss"} ${SWARMS.includes(event.weapon) ? "swarm" : ""} ${event.surge ? "ion" : ""}`;
      return ray(from, hit ? aim : between(from, aim, 1.08), look);
    }
    case "emp-hits":
      return ray(find(event.attacker), find(event.target), `ion ${event.hits ? "hit" : "miss"}`) || ping(find(event.target));
    case "ship-lost":
      return event.fate === "destroyed" ? burst(find(event.ship), 26) : ping(find(event.ship));
    case "squadron":
      return event.news === "destroyed" && burst(find(event.squadron), 12);
    case "ship":
      return ping(find(event.ship));
    case "scanned":
      return ray(find(event.scanner), find(event.target), "scan");
    case "boarded":
      return ray(find(event.boarder), find(event.target), "troops");
    case "landing":
      return ray(find(event.ship), story.planet?.zones.find(({ name }) => name === event.zone), "troops");
    default:
      return ray(find(event.actor ?? event.piece), find(event.subject), "scan") || ping(find(event.actor ?? event.piece ?? event.ship));
  }
}

function burst(piece, radius) {
  return piece && pinned(piece, {}, svg("circle", { class: "burst", r: radius, fill: "url(#fireball)" }));
}

function ping(piece) {
  return piece && pinned(piece, {}, svg("circle", { class: "ping", r: 20 }));
}

function tolls(scene, events) {
  const taken = new Map();
  for (const { kind, target, damage = 0, kills = 0 } of events) {
    if (kind === "fired" && damage + kills && scene.known.has(target)) taken.set(target, (taken.get(target) ?? 0) + damage + kills);
  }
  return [...taken].map(([id, toll]) => pinned(scene.known.get(id), {}, svg("text", { class: "toll", x: 12, y: -12 }, `−${toll}`)));
}
