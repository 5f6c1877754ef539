// The map being edited, with its undo history. It knows nothing of the page.

const UNDO_DEPTH = 100;

export class Chart {
  #past = [];
  #onChange;

  /** `capitals` holds a system id, or "", for each faction in turn. */
  constructor({ starmap, capitals }, onChange) {
    this.#restore({ ...starmap, capitals });
    this.#onChange = onChange;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  toJSON() {
    return { starmap: { systems: this.systems, lanes: this.lanes }, capitals: this.capitals };
  }

  system(id) {
    return this.systems.find((system) => system.id === id);
  }

  at({ q, r }) {
    return this.systems.find((system) => system.q === q && system.r === r);
  }

  neighbours(id) {
    return this.lanes.filter((lane) => lane.includes(id)).map(([one, other]) => (one === id ? other : one));
  }

  /** Make one change that a single undo takes back. */
  edit(change) {
    this.#past.push(structuredClone({ systems: this.systems, lanes: this.lanes, capitals: this.capitals }));
    if (this.#past.length > UNDO_DEPTH) this.#past.shift();
    change();
    this.#onChange();
  }

  undo() {
    if (!this.canUndo) return;
    this.#restore(this.#past.pop());
    this.#onChange();
  }

  add({ q, r }, spareNames) {
    const names = new Set(this.systems.map((system) => system.name));
    const name = spareNames.find((spare) => !names.has(spare)) ?? `System ${q}, ${r}`;
    let id = name;
    while (this.system(id)) id += "+";
    this.edit(() => this.systems.push({ id, name, q, r, planet: newPlanet(name) }));
    return id;
  }

  remove(id) {
    this.edit(() => {
      this.systems = this.systems.filter((system) => system.id !== id);
      this.lanes = this.lanes.filter((lane) => !lane.includes(id));
      this.crown(id, -1);
    });
  }

  clear() {
    this.edit(() => this.#restore({ systems: [], lanes: [], capitals: this.capitals.map(() => "") }));
  }

  move(id, { q, r }) {
    if (this.at({ q, r })) return false;
    this.edit(() => Object.assign(this.system(id), { q, r }));
    return true;
  }

  /** Returns whether the two are joined afterwards. */
  toggleLane(one, other) {
    const rest = this.lanes.filter((lane) => !(lane.includes(one) && lane.includes(other)));
    const joined = rest.length === this.lanes.length;
    this.edit(() => (this.lanes = joined ? [...rest, [one, other]] : rest));
    return joined;
  }

  /** Within an edit, make a system the capital of the faction with this index, or with -1 of none. */
  crown(id, faction) {
    this.capitals = this.capitals.map((capital) => (capital === id ? "" : capital));
    if (faction >= 0) this.capitals[faction] = id;
  }

  #restore({ systems, lanes, capitals }) {
    Object.assign(this, { systems, lanes, capitals });
  }
}

export function newPlanet(name) {
  return { name, income: 30, zones: [newZone([])] };
}

export function newZone(zones) {
  const names = ["Landing Field", "Highlands", "Lowlands", "Far Side", "North Pole", "South Pole"];
  return { id: "", name: names.find((name) => zones.every((zone) => zone.name !== name)), terrain: "plains" };
}
