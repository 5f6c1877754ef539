// Some browsers keep a page in memory for Back whatever its headers say. Such a page is shown again only if the
// browser has drawn none for anyone else since, which it does on signing out.

const reader = document.body.dataset.reader ?? "";
localStorage.setItem("reader", reader);

window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || localStorage.getItem("reader") === reader) return;
  document.body.replaceChildren();
  location.reload();
});
