// Lists the pages that this device can open with no signal.

import { link } from "./elements.js";
import { COPIES } from "./store.js";

const cache = await caches.open(COPIES);
for (const request of await cache.keys()) {
  const copy = await cache.match(request);
  if (!copy?.ok || request.url.includes("/static/")) continue;
  const { title } = new DOMParser().parseFromString(await copy.text(), "text/html");
  const item = document.createElement("li");
  item.append(link(title.replace(" · High Ground", ""), request.url));
  document.getElementById("copies")?.append(item);
}
