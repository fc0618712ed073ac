// Draws a tournament's tiles, one for each player. A tile stays where it is when its player goes out.

import { make } from "./dom.js";
import { waitingTaps } from "./queue.js";
import { avatar, openPlayer } from "./tournament-sheets.js";
import { currentState, findPlayer, formatMoney, isIn, mayBuy, referenceTo } from "./tournament-state.js";
import { buy, knockOut, purchaseLabel, tapUrl, timeOf } from "./tournament-taps.js";

const seats = document.getElementById("seats");
let drawn = ""; // what the tiles show, so that a poll that changes nothing leaves them alone

/** The one thing that this player most likely does next: a kind of purchase, "out", or nothing. */
function mainAction(state, player) {
  if (!player.entries) return mayBuy(state, player, "enter") ? "enter" : "";
  const onSale = !state.isLate && ["enter", "rebuy"].find((kind) => mayBuy(state, player, kind));
  if (onSale) return onSale;
  return isIn(player) && !state.isOver && state.players.filter(isIn).length > 1 ? "out" : "";
}

function act(reference, action) {
  const state = currentState();
  const player = findPlayer(state, reference);
  if (action !== "out") buy(state, player, action);
  else if (state.bounty) openPlayer(reference);
  else knockOut(player, []);
}

function detailOf(state, player) {
  if (player.waitingSince) return player.out ? "Out, waiting" : "Waiting";
  if (!player.entries) return player.paysCash ? "Pays cash" : "On the tab";
  return player.place || (player.out ? "Out" : `in for ${formatMoney(state, player.paid)}`);
}

function tile(state, player) {
  const reference = referenceTo(player);
  const who = make(tapUrl ? "button" : "div", { className: "who", id: `who-${player.id ?? player.name}` });
  who.append(avatar(player), make("b", {}, player.name), make("small", {}, detailOf(state, player)));
  if (isIn(player) && player.table) {
    who.append(make("span", { className: "number" }, make("span", { className: "visually-hidden" }, "Seat "), player.seat));
  }
  const item = make("li", { className: "seat" }, who);
  item.classList.toggle("out", Boolean(player.out));
  item.classList.toggle("waiting", Boolean(player.waitingSince));
  if (player.waitingSince) item.title = `Tapped at ${timeOf(player.waitingSince)}`;
  if (!tapUrl) return item;

  who.onclick = () => openPlayer(reference);
  who.setAttribute("aria-haspopup", "dialog");
  const action = mainAction(state, player);
  if (action) {
    const label = action === "out" ? "Out" : purchaseLabel(state, player, action);
    const onclick = () => act(reference, action);
    const className = action === "out" ? "button outline" : "button";
    item.append(make("button", { className, id: `act-${player.id ?? player.name}`, onclick }, label));
    item.lastChild.setAttribute("aria-label", `${label}: ${player.name}`);
  } else {
    item.append(make("span", { className: "button empty-slot" })); // keeps the tile's height
  }
  return item;
}

const placeNumber = (player) => player.placeNumber ?? 0; // a knockout that is waiting has no place yet

function groupsOf(state) {
  const numbers = Object.keys(state.tables).map(Number);
  if (!numbers.length) return [["", state.players]];
  const seated = (number) => state.players.filter((player) => player.table === number && keepsTile(state, player));
  const groups = numbers.map((number) => [state.tables[number], seated(number).sort((a, b) => a.seat - b.seat)]);
  const rest = state.players.filter((player) => !groups.some(([, players]) => players.includes(player)));
  if (numbers.length === 1 && !state.finalTable) groups[0][0] = "";
  groups.push(["Not in yet", rest.filter((player) => !player.entries)]);
  groups.push(["No seat yet", rest.filter(isIn)]);
  groups.push(["Out", rest.filter((player) => player.out).sort((a, b) => placeNumber(a) - placeNumber(b))]);
  return groups.filter(([, players]) => players.length);
}

/** Someone who is out gives up their place among the tiles once another player has been given the seat. */
function keepsTile(state, player) {
  const isTaken = (other) => isIn(other) && other.table === player.table && other.seat === player.seat;
  return isIn(player) || !state.players.some(isTaken);
}

function emptyTable() {
  const hint = tapUrl ? "Add the first player with the button at the top." : "Players will show here.";
  return make("section", { className: "panel empty" }, make("h2", { className: "title" }, "Nobody yet"), make("p", {}, hint));
}

function drawTiles(state) {
  const focused = seats.contains(document.activeElement) && document.activeElement.id;
  const sections = groupsOf(state).map(([title, players]) => {
    const list = make("ul", { className: "seats" }, ...players.map((player) => tile(state, player)));
    return make("section", {}, ...(title ? [make("h2", {}, title)] : []), list);
  });
  seats.replaceChildren(...(state.players.length ? sections : [emptyTable()]));
  if (!focused) return;
  const again = document.getElementById(focused) ?? document.getElementById(focused.replace(/^act/, "who"));
  again?.focus({ preventScroll: true });
}

function draw() {
  const state = currentState();
  const entered = state.players.filter((player) => player.entries);
  document.querySelector("[data-count=left]").textContent = `${entered.filter(isIn).length} of ${entered.length}`;
  document.querySelector("[data-count=pool]").textContent = formatMoney(state, state.pool);
  const marked = waitingTaps().flatMap((tap) => (tap.fields.do === "moved" ? JSON.parse(tap.fields.moves) : []));
  for (const notice of document.querySelectorAll("[data-move]")) notice.hidden = marked.includes(Number(notice.dataset.move));
  const latest = JSON.stringify(state);
  if (latest !== drawn) drawTiles(state);
  drawn = latest;
}

// Replacing a tile between a finger's press and its release would lose the tap.
let pressedAt = -Infinity;
const PRESS_MS = 600;
seats.addEventListener("pointerdown", () => (pressedAt = performance.now()));
seats.addEventListener("click", () => (pressedAt = -Infinity), { capture: true });

function drawWhenReleased() {
  if (performance.now() - pressedAt < PRESS_MS) setTimeout(drawWhenReleased, 50);
  else draw();
}

document.addEventListener("taps-changed", drawWhenReleased);
document.addEventListener("refreshed", drawWhenReleased);
draw();
