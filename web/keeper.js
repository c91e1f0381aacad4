// The static form's service worker. Each file is kept under its digest, so a new release fetches only what has changed,
// and a page never meets files of two releases.

/** Each file's digest, and those that are kept from the first visit. @type {[Record<string, string>, string[]]} */
const [DIGESTS, FIRST] = JSON.parse("$FILES");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const store = () => caches.open(`puzzle-printer ${scope}`);

/** @param {string} path */
const keyOf = (path) => new URL(`${path}?${encodeURIComponent(DIGESTS[path])}`, scope).href;

/** Rejects if the host has another version of it. @param {string} path */
async function kept(path) {
  const cache = await store();
  const found = await cache.match(keyOf(path));
  if (found) return found;
  const address = new URL(path === "index.html" ? "." : path, scope);
  const response = await fetch(address, { cache: "no-cache", integrity: DIGESTS[path] });
  await cache.put(keyOf(path), response.clone());
  return response;
}

async function clearOld() {
  const [cache, current] = [await store(), new Set(Object.keys(DIGESTS).map(keyOf))];
  for (const request of await cache.keys()) if (!current.has(request.url)) await cache.delete(request);
  await worker.clients.claim();
}

async function takeOverIfAlone() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(scope)).length < 2) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(Promise.all(FIRST.map(kept))));
worker.addEventListener("activate", (event) => event.waitUntil(clearOld()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = (origin + pathname).slice(scope.length) || "index.html";
  if (!(origin + pathname).startsWith(scope) || !Object.hasOwn(DIGESTS, path)) return;
  event.respondWith(
    kept(path)
      .catch(() => fetch(event.request))
      .catch(() => new Response(null, { status: 503 })),
  );
});
