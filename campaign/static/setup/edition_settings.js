// A setting that only some editions have is shown while one of them is chosen.
const chooser = document.querySelector('.house-rules select[name="space.edition"]');

function showSettings() {
  if (!(chooser instanceof HTMLSelectElement)) return;
  for (const setting of document.querySelectorAll("[data-editions]")) {
    const editions = setting.getAttribute("data-editions")?.split(" ");
    setting.toggleAttribute("hidden", !editions?.includes(chooser.value));
  }
}

chooser?.addEventListener("change", showSettings);
// Going Back restores the choice without a change event.
window.addEventListener("pageshow", showSettings);
