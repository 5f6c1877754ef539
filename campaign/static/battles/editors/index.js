// Which form answers which decision.
//
// An editor takes a Desk and gives {parts, answer(currentPart)}, and perhaps `footer`, `first` and `draw()`.
// A part is one piece's share of the form: {id}, and perhaps a `title`; `inline` controls, always shown; `controls`,
// shown while it is current; `click(place, piece)` on the table; `wants(piece)` as a target rather than as the next
// part; `draw(isCurrent)`; where it is `planned()` to stand; and the `extent` to keep in view.

import { sentence } from "../dom.js";
import { chosen, picks, repairs, wolfpacks } from "./choices.js";
import { generic } from "./generic.js";
import { moves } from "./moves.js";
import { orders } from "./orders.js";
import { decoys, entries, salvoes, tokenMoves } from "./placements.js";
import { attacks, fire } from "./targets.js";

// By the kind of answer, with the list of options that the editor reads. So a new decision that takes a known answer
// gets that answer's form.
const EDITORS = {
  orders: [orders, "ships"],
  move: [moves, "squadrons"],
  attack: [attacks, "attackers"],
  fire: [fire, "ships"],
  repair: [repairs, "ships"],
  chosen: [chosen, "squadrons"],
  wolfpacks: [wolfpacks, "ships"],
  "token-moves": [tokenMoves, "tokens"],
  picks: [picks, "options"],
  decoys: [decoys, "options"],
  salvo: [salvoes, "launchers"],
  entry: [entries, "pieces"],
};

const PROMPTS = {
  orders: ["Write your orders", "Select a ship, then click where it should end its move or type its order. The enemy cannot see them."],
  move: ["Move fighters and missiles", "Select one, then click where it should go, or on an enemy to close with it."],
  attack: ["Declare attacks", "Select an attacker, then click its target or choose from the list."],
  fire: ["Fire one ship", "Select the ship that fires next, then click a target or choose for each weapon. The numbers are expected damage."],
  boarding: ["Board", "Choose which ships send their troops across."],
  repair: ["Assign repairs", "Share each ship's damage control parties among its failed systems."],
  reaction: ["Place reaction markers", "A marked squadron holds back its move to react to the enemy's."],
  escort: ["Escort the carriers", "Choose the marked squadrons that move with their carrier."],
  wolfpacks: ["Form wolfpacks", "Subships in one pack share their tokens."],
  "place-tokens": ["Place your tokens", "Select a token, then click where it starts. The enemy cannot tell which is real."],
  "move-tokens": ["Move your tokens", "Select a token, then click where it should go."],
  reveal: ["Turn over a token", "Your escorts have a fix. Choose the enemy token to reveal."],
  search: ["Search", "Each escort rolls its crew's die against one token in range. Click a token, or choose from the list."],
  crew: ["Answer the search", "The enemy is searching these tokens. A dummy can answer with the die of any of your hidden crews."],
  surface: ["Attack from hiding", "A subship that attacks is revealed at the token that you choose."],
  dive: ["Break contact", "A revealed subship can try to become a token again."],
  decoys: ["Put down a dummy", "Click where it goes. It is then shuffled with the token beside it."],
  salvo: ["Launch salvoes", "Click where each salvo should wait for the enemy's ships to move."],
  evade: ["Evade", "A squadron can spend a point of endurance to evade ships' guns this turn."],
  entry: ["Bring your forces on", "Select a piece, then click where it comes on."],
  "ion-blast": ["Fire the ion cannon", "Choose its target."],
  tractor: ["Lock tractor beams", "Choose which destroyers try for a lock."],
  "jedi-move": ["Move the Jedi", "Click where the craft should go, or on an enemy to close with it."],
};
const PHASE_TITLES = { "point-defence": "Fire point defences", "secondary-move": "Make secondary moves" };

export function editorFor({ suggestion, options }) {
  const [editor, list] = EDITORS[suggestion.kind] ?? [];
  return editor && Array.isArray(options[list]) ? editor : generic;
}

export function promptFor({ kind, prompt, view }) {
  const [title, advice] = PROMPTS[kind] ?? [sentence(kind), prompt];
  return [PHASE_TITLES[view.phase] ?? title, advice];
}
