// Queues a tap, and says so in the status line with an Undo.

import { cancel, enqueue, refusedTaps } from "../queue.js";
import { closeSheets } from "../sheets.js";
import { showStatus } from "../status.js";
import { byId, drawList, fromTemplate, setText } from "./drawing.js";
import { currentTable, findSeat, onTableChange, tapsInForce } from "./state.js";
import { reverseOf } from "./taps.js";

const url = `${byId("table").dataset.follow}taps/`;
let latestKey = null; // of the tap that the status line speaks of

function statusLine(words, tap) {
  const line = fromTemplate("tap-status");
  line.querySelector("p").textContent = words;
  const button = line.querySelector("button");
  if (tap && reverseOf(tap)) button.onclick = () => undo(tap);
  else button.remove();
  return line;
}

function announce(words, tap = null) {
  latestKey = tap?.key;
  showStatus(...(words ? [statusLine(words, tap)] : []));
  // The count hides the foot, and has a line of its own for a rebuy that is booked from its hint.
  const inCount = words && byId("count").open && tap?.fields.do !== "count_out";
  byId("count-status").replaceChildren(...(inCount ? [statusLine(words, tap)] : []));
  const table = currentTable();
  const touched = (tap?.effect.seats ?? []).map(({ id }) => findSeat(table, id)?.key);
  for (const tile of byId("seats").children) {
    tile.classList.toggle("fresh", touched.length <= 2 && touched.includes(tile.dataset.key));
  }
}

/** Takes what a function of taps.js returns. Returns the queued tap, or null if the phone could not store it. */
export function send({ action, values, words, effect }) {
  const tap = enqueue({ url, words, fields: { do: action, values: JSON.stringify(values) }, effect });
  if (tap) announce(words, tap);
  return tap;
}

export function sendAndClose(description) {
  const tap = send(description);
  if (tap) closeSheets();
  return tap;
}

function undo(tap) {
  const reverse = reverseOf(tap);
  if (cancel(tap.key)) announce(reverse.words);
  else send(reverse);
}

function drawWaitingTap(row, tap) {
  setText(row.querySelector(".grow span"), tap.words);
  const button = row.querySelector("button");
  button.hidden = !reverseOf(tap);
  button.setAttribute("aria-label", `Undo: ${tap.words}`);
  button.onclick = () => undo(tap);
}

onTableChange(() => {
  drawList(byId("waiting-taps"), tapsInForce().reverse(), () => fromTemplate("waiting-tap"), drawWaitingTap);
  if (refusedTaps().some((tap) => tap.key === latestKey)) announce("");
});
