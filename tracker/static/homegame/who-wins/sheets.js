// The sheets of the Who wins? screen that change the entry: the pot, one player's hand, and what was paid.

import { make } from "../dom.js";
import { closeSheets } from "../sheets.js";
import { draft, noteMiddle, page, removePlayer, seatOf } from "./entry.js";

const byId = (id) => document.getElementById(id);
const changed = () => document.dispatchEvent(new Event("entry-changed"));

function field(id, label, value, onTyped, properties = {}) {
  const input = make("input", {
    id, value: value ?? "", className: "amount", inputMode: "decimal", autocomplete: "off", maxLength: 40, ...properties,
    oninput: () => onTyped(input.value.trim()),
  });
  return make("div", { className: "field" }, make("label", { htmlFor: id }, label), input);
}

/** Those who showed come first. */
function seatsInOrder() {
  const shown = draft.entry.players.map(({ id }) => seatOf(id));
  return [...shown, ...page.seats.filter((seat) => !shown.includes(seat))];
}

function stakeFields(seat) {
  const { entry, setup: { asks } } = draft;
  const fields = [field(`stake${seat.id}`, `${seat.name} put in`, entry.stakes[seat.id], (text) => (entry.stakes[seat.id] = text))];
  if (asks.bought_cards) {
    const label = `${seat.name} for cards`;
    fields.push(field(`bought${seat.id}`, label, entry.bought[seat.id], (text) => (entry.bought[seat.id] = text)));
  }
  return fields;
}

function fillPotSheet() {
  const { entry, setup: { asks } } = draft;
  const unequal = entry.unequal && asks.side_pots;
  byId("pot-label").textContent = asks.entry === "turns" ? "Ante, each" : "Size of the pot";
  byId("pot-size").value = entry.pot;
  byId("pot-field").hidden = unequal;
  byId("middle-field").hidden = !page.middle.amount;
  const isOnTop = unequal || asks.entry === "turns";
  const { shown } = page.middle;
  byId("middle-words").textContent = isOnTop ? `Add the ${shown} in the middle` : `It includes the ${shown} in the middle`;
  byId("takes-middle").checked = entry.carried === page.middle.amount; // a saved hand may have taken another amount
  byId("unequal-field").hidden = !asks.side_pots;
  byId("unequal").checked = unequal;
  byId("dealer").value = entry.dealer ?? "";
  const help = make("p", { className: "help" }, "Give what each put in over the whole hand, also those who folded.");
  if (asks.bought_cards) help.append(" Beside it, give how much of that paid for cards.");
  const stakes = make("div", { className: "side-by-side" }, ...seatsInOrder().flatMap(stakeFields));
  byId("stakes").replaceChildren(...(unequal ? [help, stakes] : []));
}

byId("pot-size").addEventListener("input", ({ target }) => {
  draft.entry.pot = target.value.trim();
  draft.potIsMiddle = false;
});
byId("unequal").addEventListener("change", ({ target }) => {
  draft.entry.unequal = target.checked;
  fillPotSheet();
});
byId("takes-middle").addEventListener("change", ({ target }) => {
  draft.takesMiddle = target.checked;
  draft.entry.carried = target.checked ? page.middle.amount : 0;
  noteMiddle(page.middle);
  fillPotSheet();
});
byId("dealer").addEventListener("change", ({ target }) => (draft.entry.dealer = Number(target.value) || null));

function countField(id, label, player, key, min, max) {
  const onTyped = (text) => (player[key] = Math.min(Math.max(Math.trunc(Number(text)) || min, min), max));
  return field(id, label, player[key], onTyped, { type: "number", inputMode: "numeric", min, max });
}

export function fillHolderSheet(player) {
  const { asks, mayBuyUp } = draft.setup;
  const parts = [];
  if (asks.totals) {
    const onTyped = (text) => Object.assign(player, { total: text }, text && { cards: [] });
    parts.push(field("total", "Total, with each ace as 1", player.total, onTyped, { autofocus: true }));
    parts.push(countField("aces", "How many aces?", player, "aces", 0, 4));
  }
  if (asks.entry === "winners") {
    parts.push(countField("shares", "Shares of the pot", player, "shares", 1, 999));
    if (draft.entry.unequal) parts.push(countField("place", "Place, for side pots: 1 is best", player, "place", 1, 26));
  }
  if (mayBuyUp && asks.hole_cards) {
    const onchange = ({ target }) => (player.hole = target.checked ? asks.hole_cards - 1 : null);
    const tick = make("input", { type: "checkbox", checked: player.hole === asks.hole_cards - 1, onchange });
    parts.push(make("label", { className: "tick" }, tick, "Bought the last card face up"));
  }
  const action = (text, className, act) => {
    const onclick = () => {
      act();
      closeSheets();
    };
    return make("button", { type: "button", className: `button wide ${className}`, onclick }, text);
  };
  if (parts.length) parts.push(make("button", { className: "button primary wide" }, "Done"));
  if (player.cards.length) parts.push(action("Clear these cards", "outline", () => player.cards.splice(0)));
  parts.push(action("Take out of the hand", "danger", () => removePlayer(player.id)));
  byId("holder-title").textContent = seatOf(player.id).name;
  byId("holder-form").replaceChildren(...parts);
}

export const typedPaid = {};

function fillPaidSheet() {
  const { entry } = draft;
  const isIn = ({ id }) => entry.players.some((player) => player.id === id) || (entry.unequal && entry.stakes[id]);
  const fields = seatsInOrder().filter(isIn).map(({ id, name }) =>
    field(`paid${id}`, name, typedPaid[id], (text) => (typedPaid[id] = text)),
  );
  byId("paid-fields").replaceChildren(...fields);
}

document.addEventListener("sheet-opening", ({ target }) => ({ pot: fillPotSheet, paid: fillPaidSheet })[target.id]?.());
for (const id of ["pot", "holder"]) byId(id).addEventListener("close", changed);
