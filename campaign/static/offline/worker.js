// The service worker. It answers from its copies only when the site cannot be reached, and copies only the pages that
// ask for it. Pages drop the copies when the person who is signed in changes.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const COPIES = "copies";
const NO_SIGNAL = "/static/offline/no_signal.html";
// A copied page names its scripts and styles under this, so that they are never waited for either.
const COPIED = "/copied";
const PATIENCE_MS = 8000;
const LONGEST_KEPT_MS = 30 * 24 * 3600 * 1000;

/** @param {string} html */
const ownerOf = (html) => html.includes('data-offline-pages="') && html.match(/<body [^>]*?data-reader="(\d+)"/)?.[1];

/**
 * Copy the static files that a page or script names, and those that they name.
 * @param {Cache} cache @param {string} text @param {string} base @param {Set<string>} seen
 */
async function copyFiles(cache, text, base, seen) {
  const named = text.matchAll(/(?:src|href)="(\/static\/[^"#]+)|"(\.\.?\/[\w/.-]+\.js)"/g);
  const copies = [...named].map(async ([, absolute, relative]) => {
    const { href, pathname } = new URL(absolute ?? relative, base);
    if (seen.has(href)) return;
    seen.add(href);
    const response = await fetch(href);
    if (!response.ok) return;
    const body = await response.blob();
    if (pathname.endsWith(".js")) await copyFiles(cache, await body.text(), href, seen);
    await cache.put(COPIED + pathname, new Response(body, { headers: { "Content-Type": body.type } }));
  });
  await Promise.all(copies);
}

/** @param {Cache} cache @param {Response} response @param {string} html @param {Set<string>} seen */
async function copyPage(cache, response, html, seen) {
  await copyFiles(cache, html, response.url, seen);
  const now = new Date().toISOString();
  const copy = html
    .replace(/(src|href)="\/static\//g, `$1="${COPIED}/static/`)
    .replace("<body ", `<body data-copied-at="${now}" `);
  const headers = new Headers({ "Content-Type": "text/html; charset=utf-8", "Copied-At": now });
  for (const name of ["Content-Security-Policy", "Cache-Control", "X-Frame-Options"]) {
    headers.set(name, response.headers.get(name) ?? "");
  }
  await cache.put(response.url, new Response(copy, { headers }));
}

/** @param {{ reader: string, pages: string[] }} order */
async function keep({ reader, pages }) {
  // Opened before anything is fetched: if a sign-out deletes it meanwhile, what is put in it goes too.
  const cache = await caches.open(COPIES);
  const seen = new Set();
  for (const address of pages.map((page) => new URL(page, location.origin).href)) {
    if (seen.has(address)) continue;
    // The header keeps the site from using up, on a copy, a notice that is meant for the next page.
    const response = await fetch(address, { headers: { "Offline-Copy": "yes" } });
    const html = await response.text();
    seen.add(response.url);
    if (response.status >= 500) continue;
    if (ownerOf(html) !== reader) await cache.delete(address);
    else {
      await copyPage(cache, response, html, seen);
      if (response.redirected) await cache.put(address, Response.redirect(response.url));
    }
  }
  const noSignal = await fetch(NO_SIGNAL);
  await copyPage(cache, noSignal, await noSignal.text(), seen);
  for (const request of await cache.keys()) {
    const copiedAt = (await cache.match(request))?.headers.get("Copied-At");
    if (copiedAt && Date.now() - Date.parse(copiedAt) > LONGEST_KEPT_MS) await cache.delete(request);
  }
}

/** A page that the site no longer gives this person, such as a settled battle's tally, loses its copy. @param {string} address @param {Response} response */
async function dropIfWithdrawn(address, response) {
  if (!ownerOf(await response.text())) await (await caches.open(COPIES)).delete(address);
}

/** @param {FetchEvent} event */
async function open(event) {
  const { request } = event;
  const live = fetch(request);
  const answer = live.catch(() => null);
  const copy = await caches.match(request.url);
  if (!copy) {
    // Until someone reports, a space result's form is also at the address without this query.
    const form = request.url.replace(/\?correct$/, "");
    return (await answer) ?? (await caches.match(form)) ?? (await caches.match(NO_SIGNAL)) ?? live;
  }
  /** @type {Promise<null>} */
  const tooLong = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([answer, tooLong]);
  if (!response || response.status >= 500) return copy;
  if (copy.ok) event.waitUntil(dropIfWithdrawn(request.url, response.clone()));
  return response;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(keep(event.data)));
worker.addEventListener("fetch", (event) => {
  const { url, mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(open(event));
  else if (new URL(url).pathname.startsWith(`${COPIED}/`)) {
    event.respondWith(caches.match(url).then((copy) => copy ?? fetch(url.replace(COPIED, ""))));
  }
});
