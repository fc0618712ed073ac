// Taps that move money wait in a queue on the phone, so that none is lost with the network or the browser tab.
//
// They are sent one at a time, oldest first. Each has an idempotency key, so it can be sent any number of times and by
// several tabs at once. A tap that the server refuses stays on screen until someone decides about it.

import { make, timeout } from "./dom.js";
import { isOnline, noteConnection } from "./offline.js";
import { refresh } from "./refresh.js";
import { showError } from "./status.js";
import { TAP_VERSION, dropTap, hasTap, noteBooked, read, saveTap, storedTaps, write } from "./storage.js";
import { guardAfterAnswer } from "./tap-guard.js";

const RETRY_MS = 1500;
const SLOW_MS = 1000; // a tap that is answered sooner is never called waiting
const panel = document.getElementById("queue"); // absent when nobody is signed in
const table = document.getElementById("table");
let sending = false;
let stalled = ""; // why the queue cannot move, as a key of WAITING_WORDS

const WAITING_WORDS = {
  "": (count) => `${count} waiting`,
  network: (count) => `No signal · ${count} waiting`,
  server: (count) => `${count} waiting for the server`,
  disk: (count) => `${count} waiting: the server’s disk is full`,
  signIn: (count) => `${count} waiting until you sign in`,
};

const isHere = (tap) => Boolean(table) && tap.url.startsWith(table.dataset.follow);
const unanswered = () => storedTaps().filter((tap) => !tap.refusal);

/** This page's taps that have no answer yet, oldest first. */
export const waitingTaps = () => unanswered().filter(isHere);
export const refusedTaps = () => storedTaps().filter((tap) => tap.refusal && isHere(tap));
export const isSlow = (tap) => Boolean(stalled) || Date.now() - tap.at > SLOW_MS;

/** `effect` is whatever the page needs to draw the tap while it waits. Returns the tap, or null if it cannot be kept. */
export function enqueue({ url, words, fields, effect = null }) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const place = (storedTaps().at(-1)?.place ?? 0) + 1;
  const tap = { version: TAP_VERSION, key, place, at: Date.now(), url, words, fields, effect, sent: false };
  try {
    saveTap(tap);
  } catch {
    showError("This phone’s storage is full or blocked, so that was not logged.");
    return null;
  }
  flush();
  return tap;
}

/** Removes a tap that the server cannot have booked, and says whether it did. */
export function cancel(key) {
  const tap = storedTaps().find((each) => each.key === key);
  if (!tap || (tap.sent && !tap.refusal)) return false;
  dropTap(tap);
  show();
  return true;
}

function refusalNotice(tap) {
  const button = (label, onclick) => make("button", { type: "button", className: "button", onclick }, label);
  const retry = () => {
    saveTap({ ...tap, refusal: null, sent: false, fields: { ...tap.fields, ...(tap.ask && { [tap.ask]: 1 }) } });
    flush();
  };
  const time = new Date(tap.at).toLocaleTimeString([], { timeStyle: "short" });
  const buttons = [
    button(tap.ask ? "It is a new one" : "Try again", retry),
    button(tap.ask ? "Same one" : "Forget it", () => cancel(tap.key)),
  ];
  return make(
    "div",
    { className: tap.ask ? "notice" : "notice error" },
    make("p", {}, tap.ask ? tap.refusal : `Not logged: ${tap.words}, tapped at ${time}. ${tap.refusal}`),
    make("div", { className: "buttons" }, ...buttons),
  );
}

let shown = "";

function show() {
  const taps = storedTaps();
  const slow = unanswered().filter(isSlow);
  const latest = JSON.stringify([taps, slow.length, stalled, isOnline()]);
  if (latest === shown) return;
  shown = latest;
  // An open sheet hides the foot, so a sheet can have a place of its own for refusals.
  for (const place of document.querySelectorAll("#queue, [data-refused-taps]")) {
    place.replaceChildren(...taps.filter((tap) => tap.refusal).map(refusalNotice));
  }
  const words = slow.length ? WAITING_WORDS[stalled](slow.length) : "";
  const note = document.querySelector("[data-waiting-note]");
  if (note) note.textContent = words || (isOnline() ? "" : "No signal");
  else if (words) panel.append(make("p", { className: "notice" }, make("b", {}, `${words}. `), `Last: ${slow.at(-1).words}`));
  document.dispatchEvent(new Event("taps-changed"));
}

/**
 * The time to give a tap, by this phone's clock.
 *
 * The server dates a tap from its age on arrival, so a slow request dates it late. To keep the order, no tap is dated
 * before the latest time that the server can have given to the one before it.
 */
function orderedTime(tap) {
  const last = read("last-sent");
  if (last?.key === tap.key) return last.dated;
  return last && last.tapped <= tap.at ? Math.max(tap.at, last.latest) : tap.at;
}

async function post(tap) {
  const dated = orderedTime(tap);
  const began = Date.now();
  try {
    const answer = await fetch(tap.url, {
      method: "POST",
      body: new URLSearchParams({ ...tap.fields, key: tap.key }),
      headers: { "HX-Request": "true", "X-CSRFToken": panel.dataset.csrf, "X-Tapped-Ago": Math.max(began - dated, 0) },
      signal: timeout(8000),
    });
    return { status: answer.status, headers: answer.headers, body: await answer.text() };
  } catch {
    return null;
  } finally {
    const last = read("last-sent");
    const latest = Math.max(dated + Date.now() - began + 1, last?.key === tap.key ? last.latest : 0);
    write("last-sent", { key: tap.key, tapped: tap.at, dated, latest });
  }
}

/** Returns why the queue must wait, if it must. */
async function send(tap) {
  // A page that polls will notice when the network is back. Until then its taps stay unsent, and can be cancelled.
  if (!isOnline() && table?.dataset.follow && !document.hidden) return "network";
  if (!tap.sent) saveTap({ ...tap, sent: true });
  const answer = await post(tap);
  noteConnection(Boolean(answer));
  if (!answer) return "network";
  const { status, headers, body } = answer;
  const version = headers.get("X-Version");
  if (headers.has("HX-Redirect")) return "signIn";
  if (status === 507) return "disk";
  if (status === 429 || status >= 500 || (status < 400 && !version)) return "server";
  if (!hasTap(tap)) return ""; // another tab had its answer first

  if (status === 200) {
    noteBooked(tap, Number(version));
    dropTap(tap);
    cancel(tap.effect?.undoes); // a refused tap that has been undone needs no decision
  } else {
    const why = decodeURIComponent(headers.get("X-Refusal") ?? "");
    const refusal = why || "The night or the seat is gone, or you may no longer log it. If not, reload the page.";
    saveTap({ ...tap, ask: headers.get("X-Ask"), refusal });
    guardAfterAnswer(); // its buttons are about to appear, perhaps under a finger
  }
  const isForThisPage = version && isHere(tap) && headers.get("X-Page") === table.dataset.page;
  if (status === 200 && isForThisPage) refresh(table, body, version);
  return "";
}

async function flush() {
  show();
  if (sending) return;
  sending = true;
  try {
    for (let tap; (tap = unanswered()[0]); ) {
      stalled = await send(tap);
      if (stalled) return;
      show();
    }
    stalled = "";
  } finally {
    sending = false;
    show();
  }
}

function queueForm(event) {
  const form = event.target;
  if (!form.dataset.queue) return;
  event.preventDefault();
  const { csrfmiddlewaretoken, key, ...fields } = Object.fromEntries(new FormData(form));
  if (event.submitter?.name) fields[event.submitter.name] = event.submitter.value;
  if (!enqueue({ url: form.getAttribute("action"), words: form.dataset.queue, fields })) return;
  form.reset();
  form.closest("dialog")?.close();
}

if (panel) {
  document.addEventListener("submit", queueForm);
  document.addEventListener("connection-changed", flush);
  // A refresh may have drawn the page's waiting note afresh.
  document.addEventListener("refreshed", () => {
    shown = "";
    show();
  });
  addEventListener("online", flush);
  addEventListener("storage", show);
  setInterval(flush, RETRY_MS);
  flush();
}
