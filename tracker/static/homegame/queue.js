// Buy-ins and cash-outs go through a queue on the phone, so that none is lost with the Wi-Fi or the tab.
// Each has a key of its own, and so can be sent any number of times. Each is stored apart, so tabs cannot clash.

import { make, timeout } from "./dom.js";
import { refresh } from "./refresh.js";

const RETRY_MS = 1500;
const SLOW_MS = 1000;
const DOUBLE_TAP_MS = 500;
const panel = document.getElementById("queue");
const prefix = `homegame.tap.${panel.dataset.user}.`;
const formsOf = new Map(); // for taps that are only now on their first try
let sending = false;
let stalled = "";

const save = (tap) => localStorage.setItem(prefix + tap.key, JSON.stringify(tap));
const drop = (tap) => localStorage.removeItem(prefix + tap.key);

function stored() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  return keys.map((key) => JSON.parse(localStorage.getItem(key))).sort((a, b) => a.place - b.place);
}

function refusedBox(tap) {
  const then = (act) => () => {
    act();
    flush();
  };
  const again = then(() => save({ ...tap, refusal: null, fields: { ...tap.fields, ...(tap.ask && { [tap.ask]: 1 }) } }));
  const time = new Date(tap.at).toLocaleTimeString([], { timeStyle: "short" });
  return make(
    "div",
    { className: `notice buttons ${tap.ask ? "" : "error"}` },
    make("span", {}, tap.ask ? tap.refusal : `Not logged: ${tap.words}, tapped at ${time}. ${tap.refusal}`),
    make("button", { className: "button", onclick: again }, tap.ask ? "It is a new one" : "Try again"),
    make("button", { className: "button", onclick: then(() => drop(tap)) }, tap.ask ? "Same one" : "Forget it"),
  );
}

function show() {
  const taps = stored();
  const waiting = taps.filter((tap) => !tap.refusal && (stalled || Date.now() - tap.at > SLOW_MS));
  const state = JSON.stringify([waiting, taps.filter((tap) => tap.refusal), stalled]);
  if (panel.state === state) return;
  panel.state = state;
  panel.replaceChildren(...taps.filter((tap) => tap.refusal).map(refusedBox));
  if (waiting.length) {
    const count = make("b", {}, `${waiting.length} waiting${stalled}. `);
    panel.append(make("div", { className: "notice" }, make("span", {}, count, `Last: ${waiting.at(-1).words}`)));
  }
}

/** Gives why the queue must wait, if it must. */
async function send(tap) {
  const answer = await fetch(tap.url, {
    method: "POST",
    body: new URLSearchParams({ ...tap.fields, key: tap.key }),
    headers: { "HX-Request": "true", "X-CSRFToken": panel.dataset.csrf, "X-Tapped-Ago": Math.max(Date.now() - tap.at, 0) },
    signal: timeout(8000),
  });
  const html = await answer.text();
  if (answer.headers.has("HX-Redirect")) return " until you sign in";
  const version = answer.headers.get("X-Version");
  if (answer.status === 507) return " until the server’s disk has room";
  if (answer.status === 429 || answer.status >= 500 || (answer.ok && !version)) return " for the server";

  const table = document.getElementById("table");
  const here = table && version && tap.url.startsWith(table.dataset.follow);
  const form = here ? formsOf.get(tap.key) : null;
  const ask = answer.headers.get("X-Ask");
  if (answer.ok || (form && !ask && html.includes("aria-invalid"))) {
    drop(tap); // it is in the book, or else back in its field with the reason
    if (here) refresh(table, html, version, form);
  } else {
    const why = decodeURIComponent(answer.headers.get("X-Refusal") ?? "");
    save({ ...tap, ask, refusal: why || "The night or the seat is gone, or you may no longer log it." });
  }
  formsOf.delete(tap.key);
  return "";
}

async function flush() {
  show();
  if (sending) return;
  sending = true;
  for (let tap; (tap = stored().find((each) => !each.refusal)); ) {
    stalled = await send(tap).catch(() => " for the network");
    if (stalled) formsOf.clear();
    show();
    if (stalled) break;
  }
  sending = false;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.queue) return;
  const before = stored().at(-1);
  if (before && formsOf.get(before.key) === form && navigator.onLine && Date.now() - before.at < DOUBLE_TAP_MS) {
    return event.preventDefault();
  }
  const { csrfmiddlewaretoken, key, ...fields } = Object.fromEntries(new FormData(form));
  const tap = {
    key: crypto.getRandomValues(new Uint32Array(4)).join("-"),
    place: (before?.place ?? 0) + 1,
    at: Date.now(),
    url: form.getAttribute("action"),
    words: `${form.dataset.queue} ${fields.amount ?? fields.count ?? ""}`.trim(),
    fields,
  };
  save(tap); // if the phone will not store it, this throws, and the form is sent the ordinary way
  event.preventDefault();
  if (!stalled) formsOf.set(tap.key, form);
  for (const field of form.querySelectorAll("input[type=text]")) field.value = "";
  flush();
});

addEventListener("online", flush);
setInterval(flush, RETRY_MS);
flush();
