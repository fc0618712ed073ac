// Reads typed amounts, and makes the checks that the server will make, so that a slip is caught with no signal too.

import { AmountError, parseSum } from "./amounts.js";
import { money, worth } from "./state.js";

function checkSize(amount, most) {
  if (amount > most) throw new AmountError(`That is too large: the limit here is ${money(most)}.`);
}

export function readMoney(table, text, { mayBeZero = false } = {}) {
  const amount = parseSum(text, table.money);
  if (amount === null) throw new AmountError("Type an amount.");
  if (!amount && !mayBeZero) throw new AmountError("The amount must be above zero.");
  checkSize(amount, table.most);
  return amount;
}

export function checkStack(table, amount) {
  const bought = table.seats.reduce((sum, seat) => sum + seat.bought, 0);
  checkSize(amount, Math.max(table.most, bought));
}

/** In the night's chip unit. */
export function readStack(table, text) {
  const chips = parseSum(text, table.chips);
  if (chips === null) throw new AmountError("Type what the chips come to, or 0.");
  checkStack(table, worth(table, chips).amount);
  return chips;
}

export function checkBox(table, amount) {
  if (amount > Math.max(table.box, 0)) {
    throw new AmountError(`The box holds only ${money(table.box)}. Leave it on the tab, and the plan will say who pays.`);
  }
}

export function checkOnTable(table, amount) {
  if (amount > table.onTable) {
    throw new AmountError(`The table holds only ${money(Math.max(table.onTable, 0))}. If a buy-in is missing, log that first.`);
  }
}
