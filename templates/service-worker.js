// Lets the site be installed, and opens a table with no network. Everything is asked of the network first.
// An open table stores its own copy (see offline.js). This stores only the page that says there is no connection.

const OFFLINE_PAGE = "{% static 'homegame/offline.html' %}";
const OFFLINE_FILES = [OFFLINE_PAGE, "{% static 'homegame/base.css' %}", "{% static 'homegame/components.css' %}"];
const PATIENCE_MS = 4000; // with a weak signal, a request hangs rather than fails
const AFTER_FAILURE_MS = 10_000;
let failedAt = -Infinity;

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open("homegame").then((cache) => cache.addAll(OFFLINE_FILES)));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

async function storedCopy(path) {
  const names = (await caches.keys()).sort().reverse(); // a table's files are newer than the offline page's
  const copies = await Promise.all(names.map((cacheName) => caches.match(path, { cacheName, ignoreVary: true })));
  return copies.find(Boolean);
}

async function latestTable() {
  const name = (await caches.keys()).find((each) => each.startsWith("homegame-table-"));
  const requests = name ? await (await caches.open(name)).keys() : [];
  return requests.map((request) => request.url).filter((url) => !url.includes("/static/")).at(-1);
}

/** The network's answer, or else `fallback` if that fails, is slow, or is a proxy saying that the site is down. */
async function networkOr(request, fallback) {
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fetch(request).catch(() => null), slow]);
  if (answer && ![502, 503, 504].includes(answer.status)) return answer;
  failedAt = Date.now();
  return fallback;
}

async function openPage(request, path) {
  failedAt = -Infinity;
  const table = await latestTable();
  const toTable = table && Response.redirect(table);
  const fallback = (await storedCopy(path)) ?? (path === "/" && toTable); // "/" is a start from the home screen
  if (fallback) return networkOr(request, fallback);
  return fetch(request).catch(() => toTable || storedCopy(OFFLINE_PAGE));
}

async function openFile(request, path) {
  const copy = await storedCopy(path);
  if (!copy) return fetch(request);
  return Date.now() - failedAt < AFTER_FAILURE_MS ? copy : networkOr(request, copy);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(openPage(request, path));
  else if (path.startsWith("/static/")) event.respondWith(openFile(request, path));
});
