// While a campaign is still on UTC, offer the browser's own time zone.
const field = document.querySelector('[name="time_zone"]');
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isKnown = [...field.list.options].some((option) => option.value === own);
if (field.value === "UTC" && own !== "UTC" && isKnown) {
  const offer = Object.assign(document.createElement("button"), { type: "button", className: "link" });
  offer.textContent = `Use ${own}`;
  offer.addEventListener("click", () => {
    field.value = own;
    field.focus();
    offer.remove();
  });
  field.after(offer);
}
