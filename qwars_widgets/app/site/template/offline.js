// Keeps the site for use offline. BUILD and FILES are written above this line.
//
// All that a page loads is in a folder that is named after its content, so old and new files never mix.

const SCOPE = self.registration.scope;
const PREFIX = `qwars ${SCOPE} `;

async function keepAll() {
  const fetched = FILES.map(async (name) => {
    const lasting = /^(build|python)-/.test(name);
    const kept = lasting && (await caches.match(SCOPE + name));
    const response = kept || (await fetch(SCOPE + name, { cache: lasting ? "default" : "no-cache" }));
    const stale = /(^|\/)$/.test(name) && !(await response.clone().text()).includes(BUILD);
    if (!response.ok || stale) throw new Error(`${name} is not of this build.`);
    return [SCOPE + name, response];
  });
  const all = await Promise.all(fetched);
  const cache = await caches.open(PREFIX + BUILD);
  await Promise.all(all.map(([address, response]) => cache.put(address, response)));
  await self.skipWaiting();
}

/** The build before this one stays too, for tabs that are still running it. */
async function dropOld() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + BUILD);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** A page comes from the network if that answers soon, so that a new build shows at once. */
async function page(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  const cache = await caches.open(PREFIX + BUILD);
  const kept = await cache.match(address);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) {
    const isFolder = await cache.match(`${address}/`);
    return isFolder ? Response.redirect(`${address}/`) : fresh;
  }
  const late = new Promise((resolve) => setTimeout(resolve, 3000, kept));
  return Promise.race([fresh.then((got) => (got.status < 500 ? got : kept), () => kept), late]);
}

async function file(request) {
  const own = await caches.match(request.url, { cacheName: PREFIX + BUILD });
  return own ?? (await caches.match(request.url)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepAll()));
self.addEventListener("activate", (event) => event.waitUntil(dropOld()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  event.respondWith(request.mode === "navigate" ? page(request) : file(request));
});
