// The page of a finished battle.

import { get } from "./api.js";
import { Player } from "./player.js";

const root = document.querySelector("[data-battle]");

try {
  const player = new Player(root, await get(root.dataset.replayUrl, { side: root.dataset.side }));
  player.seek(0);
  for (const button of document.querySelectorAll("[data-seek]")) {
    button.addEventListener("click", () => {
      player.seek(Number(button.dataset.seek));
      root.scrollIntoView();
      player.button.focus({ preventScroll: true });
    });
  }
} catch (error) {
  Object.assign(document.querySelector("#connection-notice"), { textContent: error.message, hidden: false });
}
