// Keeps one build of the site whole, and serves it where the server is out of reach.
// It keeps only what the server lists for it, and never a reply to a page's own request.

/**
 * @typedef {object} Build The server writes it in ahead of this script.
 * @property {string} id
 * @property {string} assets What the addresses of its static files begin with.
 * @property {Record<string, string>} files Those that come singly, each with its digest.
 * @property {string[]} languages
 * @property {string[]} pages Those that the server draws. Any other is one of the app's screens.
 * @property {Record<string, string>} usual What an address means by saying nothing.
 */

const worker = /** @type {ServiceWorkerGlobalScope & {BUILD: Build}} */ (
  /** @type {unknown} */ (self)
);
const { BUILD } = worker;
const CACHE = `build-${BUILD.id}`;
const MOST_OLDER_BUILDS = 2;
// The page that is kept is as good as the server's, unless there has been a release.
const WAIT_FOR_SAME_MS = 1500;
const WAIT_FOR_OTHER_MS = 8000;
const DOWNLOAD_MS = 180000;
const SAFETY_HEADERS = ["Content-Security-Policy", "Referrer-Policy", "X-Content-Type-Options"];

/**
 * @param {string} address
 * @param {string} [integrity]
 */
async function download(address, integrity) {
  const signal = AbortSignal.timeout(DOWNLOAD_MS);
  const reply = await fetch(address, { integrity, signal, priority: "low" });
  if (!reply.ok) throw new Error(`${address} gave ${reply.status}`);
  return reply;
}

/**
 * @param {BodyInit} body
 * @param {Response} source What it came in, whose protections it keeps.
 * @param {Record<string, string>} headers
 */
function copy(body, source, headers) {
  for (const name of SAFETY_HEADERS) headers[name] = source.headers.get(name) ?? "";
  return new Response(body, { headers });
}

/**
 * @param {Cache} cache
 * @param {string} name
 */
async function keepPack(cache, name) {
  const address = `/static/offline/${BUILD.id}/${name}.json`;
  if (await cache.match(address)) return;
  const reply = await download(address);
  /** @type {[address: string, type: string, text: string][]} */
  const parts = await reply.json();
  await Promise.all(
    parts.map(([at, type, text]) => cache.put(at, copy(text, reply, { "Content-Type": type }))),
  );
  // Last, so that it stands for the whole.
  await cache.put(address, new Response());
}

async function otherBuilds() {
  return (await caches.keys()).filter((name) => name.startsWith("build-") && name !== CACHE);
}

/**
 * A file that a release has not changed, such as the bots' weights, is not paid for again.
 * @param {string} digest
 */
async function unchanged(digest) {
  for (const name of await otherBuilds()) {
    const replies = await (await caches.open(name)).matchAll();
    const same = replies.find((reply) => reply.headers.get("Digest") === digest);
    if (same) return same;
  }
}

/** A page leaves it here: see js/offline/keeper.js. */
async function language() {
  const chosen = await (await caches.match("/language", { cacheName: "choices" }))?.text();
  return BUILD.languages.find((each) => each === chosen) ?? BUILD.languages[0];
}

/** Fetches what is missing, one file at a time so that a deal in play keeps its share of the line. */
async function keepAll() {
  const cache = await caches.open(CACHE);
  await keepPack(cache, "app");
  for (const [address, digest] of Object.entries(BUILD.files)) {
    if (await cache.match(address)) continue;
    const reply = (await unchanged(digest)) ?? (await download(address, digest));
    const headers = { "Content-Type": reply.headers.get("Content-Type") ?? "", Digest: digest };
    await cache.put(address, copy(await reply.arrayBuffer(), reply, headers));
  }
  await keepPack(cache, await language());
}

/** @param {number} spared How many of the newest to leave, for tabs that still run them. */
async function dropOtherBuilds(spared) {
  const { installing, waiting } = worker.registration;
  if (installing || waiting) return;
  const dropped = (await otherBuilds()).reverse().slice(spared);
  await Promise.all(dropped.map((name) => caches.delete(name)));
}

/**
 * @param {string} path
 * @param {Iterable<[string, string]>} query
 * @param {string} lang
 */
function addressOf(path, query, lang) {
  const asked = new URLSearchParams(
    [...query].filter(([key, value]) => BUILD.usual[key] !== value),
  );
  asked.set("lang", lang);
  asked.sort();
  return `${path}?${asked}`;
}

/** @param {string} address */
const kept = (address) => caches.match(address, { cacheName: CACHE });

/**
 * The server's page, or nothing if it has not all come in time or a proxy speaks in its place.
 * @param {Request} request
 * @param {number} ms
 * @returns {Promise<Response | undefined>}
 */
function fromServer(request, ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    fetch(request)
      .then(async (reply) => {
        await reply.clone().arrayBuffer();
        resolve(reply.status >= 502 ? undefined : reply);
      })
      .catch(() => resolve(undefined));
  });
}

/** @param {Request} request */
async function page(request) {
  const { pathname, searchParams } = new URL(request.url);
  const asked = searchParams.get("lang");
  const lang = BUILD.languages.find((each) => each === asked) ?? (await language());
  const app = addressOf("/app", [], lang);
  const isDrawn = BUILD.pages.includes(pathname);
  const same = await kept(isDrawn ? addressOf(pathname, searchParams, lang) : app);
  const reply = await fromServer(request, same ? WAIT_FOR_SAME_MS : WAIT_FOR_OTHER_MS);
  if (reply || same) return /** @type {Response} */ (reply ?? same);
  // A guide in another language is better than none. Failing that, the app says what is wrong.
  const others = BUILD.languages.map((other) => addressOf(pathname, searchParams, other));
  return (await Promise.all([...others, app].map(kept))).find(Boolean) ?? fetch(request);
}

/** @param {Request} request Its address names its version, so any build's copy is the right one. */
async function file(request) {
  return (await caches.match(request.url)) ?? fetch(request);
}

// If this fails, the build before stays in charge.
worker.addEventListener("install", (event) => {
  event.waitUntil(keepAll().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([worker.clients.claim(), dropOtherBuilds(MOST_OLDER_BUILDS)]));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  /** @param {Promise<Response>} reply Storage that has broken must not take the site with it. */
  const answer = (reply) => event.respondWith(reply.catch(() => fetch(request)));
  if (pathname.startsWith("/static/")) answer(file(request));
  else if (request.mode === "navigate" && !/^\/(api\/|healthz|metrics)|\./.test(pathname)) {
    answer(page(request));
  }
});

let keeping = Promise.resolve();

// A page sends the address of its own files, and hears whether all that it needs offline is here.
worker.addEventListener("message", (event) => {
  const isCurrent = event.data === BUILD.assets;
  async function check() {
    const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    if (isCurrent && tabs.length === 1) await dropOtherBuilds(0);
    await keepAll();
  }
  /** @param {boolean} isWhole */
  const tell = (isWhole) => () => event.ports[0].postMessage({ isWhole, isCurrent });
  keeping = keeping.then(check).then(tell(true), tell(false));
  event.waitUntil(keeping);
});
