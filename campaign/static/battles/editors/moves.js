// Moving fighters, missiles and anything else that moves as they do.

import { counted, listed } from "../dom.js";
import { ahead, bearing, clock, courseToward, distance, nearest } from "../geometry.js";
import { Placer, course, ghost, labelled, note, number, ring, route, select, wedge } from "./controls.js";

const FIGHTER_REACH = 6;
const FIGHTER_ARC = 3;
const STAND_OFF = { ship: 3, squadron: 0.5 };

export function moves(desk) {
  const { squadrons = [], missiles = [] } = desk.options;
  const canWait = squadrons.length + missiles.length > 1;
  const flights = squadrons.map((options) => squadronMove(desk, options, canWait));
  const shots = missiles.map((options) => missileMove(desk, options));
  return {
    parts: [...flights, ...shots],
    answer: () => ({ squadrons: flights.flatMap((part) => part.value()), missiles: shots.map((part) => part.value()) }),
  };
}

function squadronMove(desk, options, canWait) {
  const id = options.squadron;
  const start = desk.find(id);
  const suggested = desk.suggestion.squadrons?.find(({ squadron }) => squadron === id);
  const joins = suggested?.land_on ? `land_on:${suggested.land_on}` : suggested?.screen && `screen:${suggested.screen}`;
  const placer = new Placer(start, options.reach, suggested && !joins ? { x: suggested.x ?? 0, y: suggested.y ?? 0 } : start);
  const facing = course(suggested ? (suggested.facing ?? 12) : start.course);
  const plans = [
    ["fly", "Fly"],
    ["stay", "Stay put"],
    ...options.carriers.map((ship) => [`land_on:${ship}`, `Land on ${desk.name(ship)}`]),
    ...(options.screenable ?? []).map((ship) => [`screen:${ship}`, `Screen ${desk.name(ship)}`]),
    ...(canWait ? [["wait", "Move it later"]] : []),
  ];
  const staysPut = !suggested || (distance(start, placer.place) === 0 && Number(facing.value) === start.course);
  const plan = select(plans, joins || (staysPut ? "stay" : "fly"), { "aria-label": `Move of ${desk.name(id)}` });
  const fly = () => (plan.value = "fly");
  for (const control of [placer.course, placer.length, facing]) control.addEventListener("input", fly);
  const joined = () => plan.value.match(/^(\w+):(.*)$/s)?.slice(1);
  const goal = () => (plan.value === "fly" ? { ...placer.place, course: Number(facing.value) } : joined() ? desk.find(joined()[1]) : start);
  return {
    id,
    inline: plan,
    controls: [placer.controls, labelled("Facing", facing), note(warnings(desk, options, start))],
    planned: goal,
    click(spot, piece) {
      const quarry = piece?.side === desk.view.enemy ? piece : null;
      const gap = STAND_OFF[quarry?.kind === "squadron" ? "squadron" : "ship"];
      placer.moveTo(quarry ? ahead(quarry, bearing(quarry, start), gap) : spot);
      const foes = desk.enemies();
      const faced = quarry ?? (foes.length ? nearest(foes, (foe) => distance(foe, placer.place)) : null);
      facing.value = faced ? courseToward(placer.place, faced) : courseToward(start, spot);
      fly();
    },
    draw: (isCurrent) => [
      isCurrent && [ring(start, options.reach), plan.value === "fly" && wedge(goal(), goal().course, FIGHTER_ARC, FIGHTER_REACH)],
      route([start, goal()]),
      ghost(desk.piece(id), goal(), goal().course),
    ],
    value() {
      if (plan.value === "wait") return [];
      if (joined()) return [{ squadron: id, [joined()[0]]: joined()[1], facing: Number(facing.value) }];
      return [{ squadron: id, x: goal().x, y: goal().y, facing: goal().course }];
    },
  };
}

function warnings(desk, { dogfighting, cost }, { fighters, endurance }) {
  return [
    fighters && `${counted(fighters, "fighter")}, endurance ${endurance}.`,
    cost && `Moving or turning uses ${cost} endurance.`,
    dogfighting.length && `If it leaves, ${listed(dogfighting.map((id) => desk.name(id)))} can take a parting shot.`,
  ].filter(Boolean).join(" ");
}

function missileMove(desk, { missile: id, reach, most_turn: mostTurn }) {
  const start = desk.find(id);
  const suggested = desk.suggestion.missiles?.find(({ missile }) => missile === id) ?? { length: 0 };
  const turns = Array.from({ length: 2 * mostTurn + 1 }, (_, index) => index - mostTurn);
  const turn = select(turns.map((points) => [points, points ? `${points < 0 ? "Port" : "Starboard"} ${Math.abs(points)}` : "None"]), suggested.turn ?? 0);
  const length = number(suggested.length, 0, reach, { step: "any" });
  const flown = (inches, points) => {
    const middle = ahead(start, start.course, inches / 2);
    return [start, middle, ahead(middle, start.course + points, inches / 2)];
  };
  const value = () => ({ missile: id, length: Number(length.value), turn: Number(turn.value) });
  return {
    id,
    controls: [labelled("Turn", turn), labelled(`Distance, to ${reach}″`, length)],
    click(spot) {
      const flights = turns.flatMap((points) => Array.from({ length: 2 * reach + 1 }, (_, halves) => [halves / 2, points]));
      [length.value, turn.value] = nearest(flights, (flight) => distance(flown(...flight)[2], spot));
    },
    draw(isCurrent) {
      const path = flown(value().length, value().turn);
      const fan = isCurrent && turns.map((points) => route(flown(reach, points), "faint"));
      return [fan, route(path), ghost(desk.piece(id), path[2], clock(start.course + value().turn))];
    },
    value,
  };
}
