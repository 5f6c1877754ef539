// Keeps each side's points up to date, and an empty line at the foot of its list.

import { html } from "./dom.js";

const prices = JSON.parse(document.querySelector("#design-prices").textContent);
const field = (parent, name) => parent.querySelector(`[name$="-${name}"]`);
const pricesOf = (line) => prices[field(line, "design").value];

const subshipsAreOn = () => document.querySelector('.force-picker [value="subships"]').checked;

function offerSubship(line) {
  const { is_ship: isShip, as_subship: points } = pricesOf(line) ?? {};
  for (const option of field(line, "design").options) option.hidden = Boolean(prices[option.value]?.is_subship) && !subshipsAreOn();
  const box = field(line, "subship");
  box.checked &&= Boolean(points);
  box.closest("label").hidden = !points;
  line.querySelector("[data-no-room]").hidden = Boolean(points);
  line.querySelector(".for-subships").hidden = !isShip;
}

function addLineIfFull(force) {
  const lines = force.querySelector("[data-lines]");
  const [total, most] = [field(force, "TOTAL_FORMS"), field(force, "MAX_NUM_FORMS")];
  const last = lines.lastElementChild;
  if ((last && !field(last, "design").value) || Number(total.value) >= Number(most.value)) return;
  lines.insertAdjacentHTML("beforeend", force.querySelector("template").innerHTML.replaceAll("__prefix__", total.value));
  total.value = Number(total.value) + 1;
}

function addUp(force) {
  const terms = [...force.querySelectorAll("[data-line]")].flatMap((line) => {
    const each = pricesOf(line)?.[field(line, "subship").checked ? "as_subship" : "points"];
    return each ? [{ each, count: Number(field(line, "count").value) }] : [];
  });
  force.querySelector("[data-points]").value = `${terms.reduce((sum, { each, count }) => sum + each * count, 0)} FTP`;
  force.querySelector("[data-working]").replaceChildren(html("span", {}, terms.map(({ each, count }) => `${count} × ${each}`).join(" + ")));
}

for (const force of document.querySelectorAll(".force-picker [data-force]")) {
  const update = () => {
    addLineIfFull(force);
    force.querySelectorAll("[data-line]").forEach(offerSubship);
    addUp(force);
  };
  force.addEventListener("input", ({ target }) => {
    const line = target.name.endsWith("-design") && target.closest("[data-line]");
    if (line) field(line, "subship").checked = Boolean(pricesOf(line)?.is_subship);
  });
  force.closest(".force-picker").addEventListener("input", update);
  update();
}

const scenario = document.querySelector(".force-picker [name=scenario]");
function introduceScenario() {
  for (const words of document.querySelectorAll("[data-scenario]")) words.hidden = !words.dataset.scenario.split(" ").includes(scenario.value);
}
scenario.addEventListener("input", introduceScenario);
introduceScenario();
