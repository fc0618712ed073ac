// Keeps a page that has [data-works-offline] usable with no network.
//
// Over HTTPS, a copy of the page is stored for the service worker to serve. Plain HTTP has no service worker, and a
// page that is left cannot be opened again, so links, forms and Back first check that the site can be reached.
// Any other page does that for its forms, while the browser says that it is offline.

import { timeout } from "./dom.js";
import { guardBack } from "./sheets.js";
import { showError } from "./status.js";
import { forgetTableStates, user } from "./storage.js";

const CACHE_PREFIX = "homegame-table-"; // service-worker.js reads these
const RECOPY_MS = 5000;
const STALE_MS = 60_000;
const page = document.querySelector("[data-works-offline]");
let online = navigator.onLine;

export const isOnline = () => online;

/** Call with whether a request got any answer. */
export function noteConnection(answered) {
  if (answered === online) return;
  online = answered;
  document.dispatchEvent(new Event("connection-changed"));
}

addEventListener("offline", () => noteConnection(false));

async function isReachable() {
  const probe = fetch("/service-worker.js", { method: "HEAD", cache: "no-store", signal: timeout(4000) });
  noteConnection(await probe.then((answer) => answer.status < 500, () => false));
  return online;
}

async function canLeave() {
  if (await isReachable()) return true;
  showError(page ? "No signal, and that needs it. The table still works." : "No signal, so nothing was sent. Try again when it is back.");
  return false;
}

// A browser that says it is offline may still reach a site on its own computer, so the site is asked.
function guardForms() {
  const checked = new WeakSet();
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || form.matches("[data-queue], [method=dialog]") || checked.delete(form)) return;
    if (!page && navigator.onLine) return;
    event.preventDefault();
    if (!(await canLeave())) return;
    checked.add(form);
    (submitter ?? form.querySelector("button")).click();
  });
}

/** For a page that does not follow changes, such as a game's link that is left open in a chat app for days. */
function reloadWhenBack() {
  let leftAt = Infinity;
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) leftAt = Date.now();
    else if (Date.now() - leftAt > STALE_MS && !document.querySelector("dialog[open]") && (await isReachable())) location.reload();
  });
}

function guardLeaving() {
  addEventListener("click", async (click) => {
    const link = click.target.closest("a[href]:not([href^='#'], [target], [download])");
    if (!link || click.defaultPrevented || click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    if (await canLeave()) location.assign(link.href);
  });
  guardBack(canLeave);
  // A reload cannot be stopped, but some browsers will ask first.
  addEventListener("beforeunload", (event) => !online && !navigator.serviceWorker?.controller && event.preventDefault());
}

async function storeCopy() {
  const files = performance.getEntriesByType("resource").map((resource) => resource.name);
  const cache = await caches.open(CACHE_PREFIX + user);
  await cache.addAll([...new Set(files.filter((url) => url.startsWith(`${location.origin}/static/`)))]);
  const answer = await fetch(page.dataset.follow, { redirect: "error" });
  if (answer.ok) await cache.put(page.dataset.follow, answer);
}

function keepCopy() {
  const store = () => storeCopy().catch(() => {}); // with no network, the last copy stays
  addEventListener("load", store);
  if (page.dataset.worksOffline === "stores-state") return;
  let timer;
  page.addEventListener("refreshed", () => {
    clearTimeout(timer);
    timer = setTimeout(store, RECOPY_MS);
  });
}

async function dropOldCopies() {
  for (const name of (await caches.keys()).filter((each) => each.startsWith(CACHE_PREFIX))) {
    if (name !== CACHE_PREFIX + user) await caches.delete(name);
    else if (!page) await (await caches.open(name)).delete(location.pathname, { ignoreVary: true }); // it has closed
  }
}

// Signing out leads to the sign-in page. An error page has no user either, and must not cost the table its copy.
const isSignedOut = !user && Boolean(document.querySelector("input[type=password]"));
if (isSignedOut) forgetTableStates();
if (window.caches && (user || isSignedOut)) dropOldCopies();
guardForms();
if (page) guardLeaving();
if (document.querySelector("[data-reloads-when-back]")) reloadWhenBack();
if (page && user && window.caches) keepCopy();
