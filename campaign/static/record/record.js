// Each ship's heading shows what is ticked inside it, and a ship with every hull box ticked is destroyed.
function tally(ship, changed) {
  const boxes = [...ship.querySelectorAll('[name$="-hull"]')];
  const lost = boxes.filter((box) => box.checked).length;
  const fate = ship.querySelector('[name$="-fate"]');
  if (boxes.includes(changed)) {
    // Clearing a box takes back only a fate that filling the hull gave, never one that somebody chose.
    if (lost === boxes.length && fate.value !== "destroyed") {
      fate.dataset.chosen = fate.value;
      fate.value = "destroyed";
    } else if (lost < boxes.length && fate.dataset.chosen) {
      fate.value = fate.dataset.chosen;
      delete fate.dataset.chosen;
    }
  } else if (changed === fate) delete fate.dataset.chosen;
  const badge = ship.querySelector("[data-tally]");
  const survived = fate.value === "survived";
  badge.textContent = survived ? `${lost} of ${boxes.length} boxes lost` : fate.selectedOptions[0].text;
  badge.classList.toggle("bad", !survived);
  badge.hidden = survived && lost === 0;
}

// Registered after the listener that fills in the boxes before a tapped one, so it sees them all.
document.addEventListener("change", ({ target }) => {
  const ship = target.closest("[data-ship]");
  if (ship) tally(ship, target);
});
for (const ship of document.querySelectorAll("[data-ship]")) tally(ship, null);
