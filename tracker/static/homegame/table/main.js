// Draws the total and the seats, for everyone who can see the table. A scorer also loads scoring.js.

import "./funds.js";
import "./records.js";
import { isOnline } from "../offline.js";
import { showStatus } from "../status.js";
import { user } from "../storage.js";
import { byId, drawAvatar, drawList, fromTemplate, setText, tone } from "./drawing.js";
import { gapOf, gapWords, isCounted, isSettled, money, onTableChange } from "./state.js";

function drawTotals(table) {
  const gap = isCounted(table) ? gapOf(table) : null;
  const playingLabel = gap === null && table.onTable < 0 ? "More has gone out than came in" : "On the table";
  setText(byId("total-label"), gap ? "The count is" : playingLabel);
  setText(byId("on-table"), gap ? gapWords(gap) : money(gap ?? table.onTable));
  byId("on-table").classList.toggle("long", byId("on-table").textContent.length > 6);
  const box = byId("box");
  box.hidden = !table.box;
  setText(box.firstElementChild, "In the box");
  setText(box.lastElementChild, money(table.box));
  if (!user) setText(document.querySelector("[data-waiting-note]"), isOnline() ? "" : "No signal");
}

function standing(table, seat) {
  if (seat.state === "waiting") return ["not in yet", ""];
  if (seat.state === "playing") return ["in for", money(seat.bought)];
  return [isSettled(table, seat) ? "settled" : "out", money(seat.result, { signed: true })];
}

function drawTile(table, tile, seat) {
  tile.dataset.state = seat.state;
  tile.classList.toggle("unsent", Boolean(seat.slow));
  drawAvatar(tile.querySelector(".avatar"), seat, seat.buyIns > 1 ? `x${Math.min(seat.buyIns, 3)}` : "");
  setText(tile.querySelector(".name b"), seat.name);
  tile.querySelector(".deals").hidden = seat.id !== table.dealer;
  tile.querySelector(".i-banknote").hidden = !seat.paysCash;
  tile.querySelector(".i-clock").hidden = !seat.slow;
  const [words, figure] = standing(table, seat);
  setText(tile.querySelector("small span"), words);
  setText(tile.querySelector("small b"), figure);
  tile.querySelector("small").classList.toggle("long", words.length + figure.length > 10);
  tile.querySelector("small b").className = seat.state === "out" ? tone(seat.result) : "";

  const button = tile.querySelector(".button");
  if (!button) return;
  const isRebuy = seat.state === "playing" || (seat.state === "out" && isCounted(table) && gapOf(table) > 0);
  const label = isRebuy ? `Rebuy ${money(table.buyIn)}` : `Buy in ${money(table.buyIn)}`;
  setText(button, label);
  button.setAttribute("aria-label", `${label} for ${seat.name}`);
  button.classList.toggle("primary", seat.state === "waiting");
}

// A correction's page sends a message with its Undo. Above the seats, it would push the last of them out of view.
const message = document.querySelector("main > .notice.row:not(.error)");
if (message?.querySelector("form")) {
  message.className = "status";
  showStatus(message);
}

onTableChange((table) => {
  drawTotals(table);
  byId("no-seats").hidden = table.seats.length > 0;
  byId("seats").hidden = table.seats.length === 0;
  drawList(byId("seats"), table.seats, () => fromTemplate("seat-tile"), (tile, seat) => drawTile(table, tile, seat));
});
