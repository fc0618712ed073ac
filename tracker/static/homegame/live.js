// Answers to htmx's requests, and polling [data-follow] for what other phones change.

import { timeout } from "./dom.js";
import { isOnline, noteConnection } from "./offline.js";
import { refresh } from "./refresh.js";
import { showError } from "./status.js";

const POLL_MS = 1500;
const LEAVING_MS = 30_000;

/** A night that has been closed or reopened has a different page. */
const isOtherPage = (target, page) => Boolean(page && target.dataset.page) && page !== target.dataset.page;

function failureText(status) {
  if (status === 429) return "Too many requests, so nothing was saved. Try again in a moment.";
  if (status === 507) return "The server’s disk is full, so nothing was saved. Tell the host.";
  if (status >= 400 && status < 500) return "That was refused, and nothing was saved. Reload the page.";
  return "No answer came. Check, and try again.";
}

// Listen on the request itself: another answer may have taken its form off the page, and then nothing bubbles.
document.addEventListener("htmx:beforeRequest", ({ detail: { xhr, elt, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  xhr.addEventListener("loadend", () => {
    if (!xhr.status && elt.dataset.noAnswer) showError(elt.dataset.noAnswer);
    else if (xhr.status !== 200 && xhr.status !== 422) showError(failureText(xhr.status));
  });
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  detail.shouldSwap = false;
  if (detail.xhr.status === 200 && isOtherPage(detail.target, detail.xhr.getResponseHeader("X-Page"))) {
    return location.reload();
  }
  const { elt, verb, triggeringEvent } = detail.requestConfig;
  const sent = verb === "post" && triggeringEvent?.type === "submit" ? elt : null;
  sent?.removeAttribute("aria-busy");
  refresh(detail.target, detail.serverResponse, detail.xhr.getResponseHeader("X-Version"), sent);
});

// A reload would cancel the page that is on its way. Safari has no beforeunload, so listen for what leads to one.
let leftAt = -Infinity;
for (const type of ["click", "submit"]) {
  addEventListener(type, ({ target, defaultPrevented }) => {
    if (type === "submit" ? !defaultPrevented : target.closest("a[href]") && isOnline()) leftAt = performance.now();
  });
}

// Another phone's change must not move a button while a finger is coming down on it.
let touchedAt = -Infinity;
addEventListener("pointerdown", () => (touchedAt = performance.now()), { capture: true });
const TOUCH_MS = 400;

/** Ask now for what has changed in a [data-follow] element. */
export async function poll(target) {
  // The page's name lets the server tell a page that is out of date to reload.
  const headers = { "HX-Request": "true", "X-Page": target.dataset.page ?? "" };
  let answer, html;
  try {
    answer = await fetch(`${target.dataset.follow}?seen=${target.dataset.version}`, { headers, signal: timeout(5000) });
    html = await answer.text();
  } catch {
    return noteConnection(false);
  }
  noteConnection(answer.status < 500);
  if (answer.headers.has("X-Now")) {
    document.dispatchEvent(new CustomEvent("server-time", { detail: Number(answer.headers.get("X-Now")) }));
  }
  if (answer.status === 404 || answer.headers.has("HX-Redirect") || isOtherPage(target, answer.headers.get("X-Page"))) {
    if (performance.now() - leftAt > LEAVING_MS) location.reload();
  } else if (answer.status === 200) {
    await new Promise((resolve) => setTimeout(resolve, touchedAt + TOUCH_MS - performance.now()));
    refresh(target, html, answer.headers.get("X-Version"));
  }
}

async function follow(target) {
  try {
    if (!document.hidden) await poll(target);
  } finally {
    setTimeout(follow, POLL_MS, target);
  }
}

for (const target of document.querySelectorAll("[data-follow]")) setTimeout(follow, POLL_MS, target);
