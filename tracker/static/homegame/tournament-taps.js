// Queuing a tournament's taps. Each says so in the status line at once, with an Undo for as long as it is unsent.

import { make } from "./dom.js";
import { cancel, enqueue } from "./queue.js";
import { showError, showStatus } from "./status.js";
import { formatMoney, priceOf, referenceTo } from "./tournament-state.js";

export const tapUrl = document.getElementById("seats").dataset.tapUrl; // absent for those who may only watch
export const timeOf = (at) => new Date(at).toLocaleTimeString([], { timeStyle: "short" });

export function send(words, fields, effect = null, url = tapUrl) {
  const tap = enqueue({ url, words, fields, effect });
  if (!tap) return;
  const undo = () => (cancel(tap.key) ? showStatus() : showError("That is already on its way. Undo it once it has arrived."));
  showStatus(
    make(
      "div",
      { className: "status" },
      make("p", {}, `${words} · waiting since ${timeOf(tap.at)}`),
      make("button", { type: "button", className: "button plain", onclick: undo }, "Undo"),
    ),
  );
}

const PURCHASE_WORDS = {
  enter: ({ name, entries }) => (entries ? `${name} re-enters` : `${name} buys in`),
  rebuy: ({ name }) => `${name} rebuys`,
  add_on: ({ name }) => `${name} adds on`,
};

/** Such as "Rebuy $20". */
export function purchaseLabel(state, player, kind) {
  const onTime = { enter: player.entries ? "Re-enter" : "Buy in", rebuy: "Rebuy", add_on: "Add on" };
  const late = { enter: player.entries ? "Late re-entry" : "Buy in", rebuy: "Late rebuy", add_on: "Late add-on" };
  return `${(state.isLate ? late : onTime)[kind]} ${formatMoney(state, priceOf(state, kind))}`;
}

/** `payment` holds the fields `way` and `paid_to`, or nothing for the player's usual way. */
export function buy(state, player, kind, payment = {}) {
  const who = player.id || player.entries ? { seat: JSON.stringify(referenceTo(player)) } : { name: player.name };
  const late = state.isLate || (kind === "enter" && !player.entries);
  const fields = { do: kind, seen: player.rebuys, ...who, ...payment, ...(late && { late: 1 }) };
  const effect = { kind, players: [referenceTo(player)], entries: player.entries, rebuys: player.rebuys };
  send(PURCHASE_WORDS[kind](player), fields, effect);
}

export function buyEveryoneIn(state) {
  const players = state.players.filter((player) => !player.entries).map(referenceTo);
  if (!players.length) return showError("Everyone has bought in already.");
  send("Everyone buys in", { do: "enter", seat: JSON.stringify(players), late: 1 }, { kind: "enter", players, entries: 0 });
}

export function knockOut(player, takers) {
  const by = new Intl.ListFormat("en-GB").format(takers.map((taker) => taker.name));
  const fields = { do: "out", seat: JSON.stringify(referenceTo(player)), by: JSON.stringify(takers.map(referenceTo)) };
  const words = by ? `${player.name} is knocked out by ${by}` : `${player.name} is knocked out`;
  send(words, fields, { kind: "out", players: [referenceTo(player)] });
}
