// Names the two sides in "You command", as the forces chosen above call them.

const form = document.querySelector(".one-off");
const scenarios = JSON.parse(document.querySelector("#scenario-sides").textContent);

function nameSides() {
  const { source, scenario, first_name: first, second_name: second, side } = form.elements;
  const names = { designs: [first.value, second.value], scenario: scenarios[scenario.value] }[source.value] ?? [];
  for (const [index, place] of ["The first side", "The second side"].entries()) side.options[index].text = names[index] || place;
}

form.addEventListener("input", nameSides);
nameSides();
