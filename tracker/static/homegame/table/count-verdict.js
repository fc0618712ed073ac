// What follows a finished count: the gap, whose rebuy was forgotten, and closing the night.

import { make } from "../dom.js";
import { poll } from "../live.js";
import { isOnline } from "../offline.js";
import { refusedTaps, waitingTaps } from "../queue.js";
import { byId, drawList, setText } from "./drawing.js";
import { send } from "./sending.js";
import { currentTable, gapOf, gapWords, isCounted, money, played } from "./state.js";
import { buyIn } from "./taps.js";

const verdict = byId("verdict");
const closing = byId("closing"); // the server draws this: its hints, and the form that closes the night
let hasAsked = false;

export function showVerdict() {
  verdict.focus({ preventScroll: true });
  verdict.scrollIntoView({ block: "start" });
}

/** The server's hint knows of more, but a gap of whole buy-ins is plain enough with no signal. */
function missingRebuy(table, hasHints) {
  const gap = gapOf(table);
  const hinted = hasHints && Number(closing.querySelector("[data-rebuy]")?.dataset.rebuy);
  return gap > 0 && (hinted || (gap % table.buyIn === 0 && table.buyIn));
}

function drawWhose(table, amount) {
  const whose = byId("whose");
  whose.hidden = !amount;
  if (!amount) return;
  setText(whose.firstElementChild, `If a rebuy of ${money(amount)} was not logged, whose was it?`);
  const create = () => make("button", { type: "button", className: "button" });
  drawList(whose.lastElementChild, played(table), create, (button, { key, name }) => {
    setText(button, name);
    button.setAttribute("aria-label", `Book a forgotten rebuy of ${money(amount)} for ${name}`);
    button.onclick = () => {
      const now = currentTable();
      send(buyIn(now, now.seats.find((seat) => seat.key === key), amount));
    };
  });
}

function whyNotClose(hasUnsaved, isCurrent) {
  if (hasUnsaved) return "You have changed a count. Save it before you close.";
  if (!isOnline()) return "Closing needs the network. The count is safe on this phone, and is sent when the signal is back.";
  if (refusedTaps().length) return "A tap was not logged. Decide about it, above, before you close.";
  return isCurrent ? "" : "Checking the count…";
}

export function drawVerdict(table, hasUnsaved) {
  verdict.hidden = !isCounted(table);
  if (verdict.hidden) return;
  const gap = gapOf(table);
  const isSent = waitingTaps().length === 0;
  const isCurrent = isSent && !table.isBehind && Number(closing.firstElementChild?.dataset.version) >= table.version;
  setText(byId("verdict-title"), gap ? `The count is ${gapWords(gap)}` : "It balances");
  drawWhose(table, !hasUnsaved && missingRebuy(table, isCurrent));
  const why = whyNotClose(hasUnsaved, isCurrent);
  setText(byId("cannot-close"), why);
  byId("cannot-close").hidden = !why;
  closing.hidden = Boolean(why);
  // Ask at once rather than at the next poll, but only once for each wait.
  if (isSent && !isCurrent && !hasAsked) poll(byId("table"));
  hasAsked = isSent && !isCurrent;
}

// The foot is hidden by the count, so what a hint's own button has done is shown here.
closing.addEventListener("htmx:beforeRequest", ({ detail: { xhr } }) => {
  xhr.addEventListener("loadend", () => {
    const line = byId("status").querySelector(".status:not(.error)");
    if (line && xhr.status === 200) byId("count-status").replaceChildren(line);
  });
});
