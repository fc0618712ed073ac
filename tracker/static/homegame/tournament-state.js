// A tournament's players as this phone knows them: the server's last state, plus the taps that are still waiting.

import { isSlow, waitingTaps } from "./queue.js";

/** The server knows a player by their seat's id. One who was added with no network has only a name. */
export const referenceTo = (player) => player.id ?? player.name;

const isSameName = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();

export function findPlayer(state, reference) {
  const matches = (player) => (typeof reference === "string" ? isSameName(player.name, reference) : player.id === reference);
  return state.players.find(matches);
}

export const isIn = (player) => player.entries > 0 && !player.out;
export const priceOf = (state, kind) => state.toPool[kind] + (kind === "enter" ? state.bounty : 0);

export function mayBuy(state, player, kind) {
  if (state.isDealt || (state.isOver && kind !== "enter")) return false;
  if (kind === "enter") return !player.entries || (player.out && player.entries <= state.reentries);
  return isIn(player) && (kind === "rebuy" ? player.rebuys < state.rebuys : state.hasAddOn && !player.addOn);
}

export function formatMoney({ unit }, amount) {
  const digits = amount % 10 ** unit.digits ? unit.digits : 0;
  const options = { style: "currency", currency: unit.currency, minimumFractionDigits: digits, maximumFractionDigits: digits };
  return new Intl.NumberFormat(unit.locale.replace(/_/g, "-"), options).format(amount / 10 ** unit.digits);
}

function applyEffect(state, player, kind) {
  if (kind in state.toPool) {
    state.pool += state.toPool[kind];
    player.paid += priceOf(state, kind);
  }
  if (kind === "enter") Object.assign(player, { entries: player.entries + 1, out: false, place: "" });
  if (kind === "rebuy") player.rebuys += 1;
  if (kind === "add_on") player.addOn = true;
  if (kind === "out") player.out = true;
  if (kind === "refund") Object.assign(player, { entries: 0, rebuys: 0, addOn: false, out: false, paid: 0 });
  if (kind === "usual") player.paysCash = !player.paysCash;
}

export function currentState() {
  const state = JSON.parse(document.getElementById("table-data").textContent);
  for (const tap of waitingTaps().filter((each) => each.effect?.players)) {
    for (const reference of tap.effect.players) {
      let player = findPlayer(state, reference);
      if (!player && typeof reference === "string") {
        player = { name: reference, colour: "", entries: 0, rebuys: 0, paid: 0, table: 0, seat: 0 };
        state.players.push(player);
      }
      if (!player) continue;
      // A poll can bring a tap's result before its own answer arrives.
      const { kind, entries, rebuys } = tap.effect;
      const isBooked = (kind === "enter" && player.entries > entries) || (kind === "rebuy" && player.rebuys > rebuys);
      if (!(tap.sent && isBooked)) applyEffect(state, player, kind);
      if (isSlow(tap)) player.waitingSince = tap.at;
    }
  }
  return state;
}
