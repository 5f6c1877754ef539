// Boxes are crossed off in order, so one tap marks a box and all before it, and a tap on a marked box clears from there on.
document.addEventListener("change", ({ target }) => {
  const track = target.closest("[data-in-order]");
  if (!track) return;
  const boxes = [...track.querySelectorAll("input:enabled")];
  const marked = boxes.indexOf(target) + (target.checked ? 1 : 0);
  boxes.forEach((box, index) => { box.checked = index < marked; });
});
