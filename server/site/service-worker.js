// Keeps one release of the static site, whole, and serves it with or without a network.
// mk/write-site puts RELEASE before this text, so any change to the site changes this file.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = worker.registration.scope;
// Caches belong to the whole host, where other folders may hold other copies of the site.
const CACHE_PREFIX = `lightsout ${FOLDER} `;
const CACHE = CACHE_PREFIX + RELEASE.digest;

/** If one file is missing, nothing is kept, and the release before stays in use. */
async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function replaceOthers() {
  for (const name of await caches.keys())
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** A page that stays open must not be given parts of another release. */
async function takeOverIfAlone() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(FOLDER)).length <= 1) await worker.skipWaiting();
}

/**
 * @param {string} file
 * @param {Request} request
 */
async function serve(file, request) {
  const kept = await caches.match(file, { cacheName: CACHE, ignoreVary: true });
  // A copy, since some hosts redirect index.html, and a redirected response cannot open a page.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(replaceOthers()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const wanted = address === FOLDER ? `${FOLDER}index.html` : address;
  const file = RELEASE.files.find((name) => FOLDER + name === wanted);
  if (file && event.request.method === "GET") event.respondWith(serve(file, event.request));
});
