// The form beside the map, which shows and changes the selected system.

import { newPlanet, newZone } from "./chart.js";

const MOST_ZONES = 6;

const wholeNumber = (field) => Math.max(0, Math.trunc(Number(field.value)) || 0);
const byName = (one, other) => one.name.localeCompare(other.name);
const options = (prompt, systems) => [
  new Option(prompt, ""),
  ...[...systems].sort(byName).map((system) => new Option(system.name, system.id)),
];

export class Inspector {
  #id = null;

  constructor(form, chart, onPick) {
    this.form = form;
    this.chart = chart;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("change", ({ target }) => {
      if (target.name === "system") onPick(target.value);
      else if (target.name !== "joinTo") chart.edit(() => this.#apply(target));
    });
    form.addEventListener("click", ({ target }) => target.dataset.action && this.#act(target));
  }

  show(id) {
    this.#id = id;
    const system = this.chart.system(id);
    const fields = this.form.elements;
    fields.system.replaceChildren(...options("Choose a system", this.chart.systems));
    fields.system.value = system?.id ?? "";
    fields.details.hidden = !system;
    if (!system) return;
    fields.systemName.value = system.name;
    fields.objective.value = system.objective ?? 0;
    fields.hasWorld.checked = Boolean(system.planet);
    fields.world.hidden = !system.planet;
    this.#showLanes(system);
    if (!system.planet) return;
    fields.income.value = system.planet.income ?? 0;
    fields.shipyard.checked = Boolean(system.planet.shipyard);
    fields.yardSize.value = system.planet.yard_size || "";
    fields.yardSize.disabled = !system.planet.shipyard;
    fields.defenders.value = system.planet.defenders ?? "";
    fields.capital.value = this.chart.capitals.indexOf(id);
    this.#showZones(system.planet.zones);
  }

  #showZones(zones) {
    this.form.elements.addZone.disabled = zones.length >= MOST_ZONES;
    this.#rows("zone", zones.length).forEach((row, index) => {
      row.querySelector("input").value = zones[index].name;
      row.querySelector("select").value = zones[index].terrain;
      row.querySelector("button").disabled = zones.length === 1;
    });
  }

  #showLanes(system) {
    const joined = this.chart.neighbours(system.id);
    const neighbours = joined.map((id) => this.chart.system(id)).sort(byName);
    this.#rows("lane", neighbours.length).forEach((row, index) => {
      row.querySelector("span").textContent = neighbours[index].name;
      row.querySelector("button").value = neighbours[index].id;
      row.querySelector("button").ariaLabel = `Remove the lane to ${neighbours[index].name}`;
    });
    const others = this.chart.systems.filter((other) => other !== system && !joined.includes(other.id));
    this.form.elements.joinTo.replaceChildren(...options("Another system", others));
  }

  /** Rows are reused, not rebuilt, so that the field with the keyboard's focus keeps it. */
  #rows(kind, count) {
    const list = this.form.querySelector(`[data-list="${kind}"]`);
    while (list.children.length > count) list.lastElementChild.remove();
    while (list.children.length < count) list.append(document.getElementById(`${kind}-row`).content.cloneNode(true));
    return [...list.children];
  }

  #zoneIndex(control) {
    const row = control.closest("li");
    return [...row.parentElement.children].indexOf(row);
  }

  #apply(field) {
    const system = this.chart.system(this.#id);
    const zone = () => system.planet.zones[this.#zoneIndex(field)];
    const changes = {
      systemName: () => {
        const name = field.value.trim() || system.name;
        if (system.planet?.name === system.name) system.planet.name = name;
        system.name = name;
      },
      objective: () => (system.objective = wholeNumber(field)),
      hasWorld: () => {
        system.planet = field.checked ? newPlanet(system.name) : null;
        this.chart.crown(system.id, -1);
      },
      income: () => (system.planet.income = wholeNumber(field)),
      shipyard: () => Object.assign(system.planet, { shipyard: field.checked, yard_size: 0 }),
      yardSize: () => (system.planet.yard_size = wholeNumber(field)),
      defenders: () => (system.planet.defenders = field.value === "" ? null : wholeNumber(field)),
      capital: () => this.chart.crown(system.id, Number(field.value)),
      zoneName: () => (zone().name = field.value.trim() || zone().name),
      terrain: () => (zone().terrain = field.value),
    };
    changes[field.name]();
  }

  #act(button) {
    const { chart, form } = this;
    const zones = chart.system(this.#id).planet?.zones;
    const actions = {
      "add-zone": () => chart.edit(() => zones.push(newZone(zones))),
      "remove-zone": () => chart.edit(() => zones.splice(this.#zoneIndex(button), 1)),
      "add-lane": () => form.elements.joinTo.value && chart.toggleLane(this.#id, form.elements.joinTo.value),
      "remove-lane": () => chart.toggleLane(this.#id, button.value),
      "remove-system": () => chart.remove(this.#id),
    };
    actions[button.dataset.action]();
    if (!button.checkVisibility() || button.disabled) form.elements.system.focus();
  }
}
