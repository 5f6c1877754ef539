// Going to another of a draft's tabs saves what was typed on this one. The server then leads on to that tab.
const form = document.querySelector("form[data-saves-on-leaving]");
let hasChanged = false;
form?.addEventListener("input", () => { hasChanged = true; });

document.querySelector(".draft-tabs").addEventListener("click", (event) => {
  const action = event.target.closest("a")?.dataset.action;
  if (!hasChanged || !action) return;
  event.preventDefault();
  const button = Object.assign(document.createElement("button"), { name: "action", value: action, hidden: true });
  form.append(button);
  form.requestSubmit(button);
});
