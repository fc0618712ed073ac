// The sheet for a seat's actions that need an amount, a choice or a second player.

import { closeSheets, openSheet } from "../sheets.js";
import { attempt, byId, drawList, drawSwitch, markField, setText } from "./drawing.js";
import { typed } from "./amounts.js";
import { checkBox, checkOnTable, readMoney } from "./limits.js";
import { sendAndClose } from "./sending.js";
import { currentTable, dueOf, money, onTableChange, played } from "./state.js";
import * as taps from "./taps.js";

const sheet = byId("money");
const form = byId("money-form");
const { amount: amountField, other: otherField, note: noteField } = form.elements;
const THE_BOX = { id: "box", key: "\nbox", name: "The box" };

const othersThan = (seat, seats) => seats.filter((other) => other !== seat);

function payees(table, seat) {
  const others = othersThan(seat, table.seats);
  const host = table.boxHolder;
  if (!host || table.seats.some((each) => each.name === host)) return others;
  return [{ id: `name:${host}`, key: host, name: host }, ...others];
}

// Each function is given {table, seat, choice}, and `tap` also {amount, other, note}.
// `choices` gives a question and its answers, and `others` gives a question and the players to choose from.
const ACTIONS = {
  buy_in: {
    title: "Buy in",
    amount: ({ table }) => table.buyIn,
    choices: () => ["How is it paid?", [["tab", "Tab"], ["cash", "Cash"], ["paid", "By an app"]]],
    firstChoice: ({ seat }) => taps.usualWay(seat),
    others: ({ table, seat, choice }) => choice === "paid" && ["Paid to whom?", payees(table, seat)],
    button: (shown) => `Buy in ${shown}`,
    tap: ({ table, seat, amount, choice, other }) => taps.buyIn(table, seat, amount, choice, other),
  },
  buy_chips: {
    title: "Buy chips from a player",
    amount: ({ table }) => table.buyIn,
    choices: () => ["How is it paid?", [["tab", "Tab"], ["paid", "Paid now"]]],
    others: ({ table, seat }) => ["Whose chips?", othersThan(seat, table.seats).filter((s) => s.state === "playing")],
    button: (shown) => `Buy chips ${shown}`,
    tap({ table, seat, other, amount, choice }) {
      checkOnTable(table, amount);
      return taps.buyChips(seat, other, amount, choice === "paid");
    },
  },
  chips_off: {
    title: "Take chips off",
    amount: () => null,
    choices: ({ table }) => table.box > 0 && ["How is it paid?", [["tab", "Tab"], ["box", "From the box"]]],
    button: (shown) => `Take off ${shown}`,
    tap({ table, seat, amount, choice }) {
      checkOnTable(table, amount);
      if (choice === "box") checkBox(table, amount);
      return taps.takeChipsOff(seat, amount, choice === "box");
    },
  },
  lend: {
    title: "A loan",
    amount: () => null,
    hasNote: true,
    choices: () => ["Which way?", [["lends", "Lends"], ["borrows", "Borrows"]]],
    others: ({ table, seat, choice }) => [choice === "lends" ? "To whom?" : "From whom?", othersThan(seat, table.seats)],
    button: (shown) => `Book the loan ${shown}`,
    tap: ({ seat, other, amount, note, choice }) =>
      choice === "lends" ? taps.lend(seat, other, amount, note) : taps.lend(other, seat, amount, note),
  },
  side_bet: {
    title: "A side bet",
    amount: () => null,
    hasNote: true,
    choices: () => ["Which way?", [["lost", "Lost"], ["won", "Won"]]],
    others: ({ table, seat, choice }) => [choice === "lost" ? "To whom?" : "From whom?", othersThan(seat, table.seats)],
    button: (shown) => `Book the bet ${shown}`,
    tap: ({ seat, other, amount, note, choice }) =>
      choice === "lost" ? taps.sideBet(seat, other, amount, note) : taps.sideBet(other, seat, amount, note),
  },
  settle: {
    title: "Settle now",
    others({ table, seat }) {
      const due = dueOf(table, seat);
      const question = due > 0 ? `Who pays ${seat.name} ${money(due)}?` : `Who gets ${seat.name}’s ${money(-due)}?`;
      return [question, [...(due <= Math.max(table.box, 0) ? [THE_BOX] : []), ...othersThan(seat, played(table))]];
    },
    button: () => "Settle now",
    tap: ({ table, seat, other }) => taps.settle(table, seat, other === THE_BOX ? null : other),
  },
};

let action = null;
let seatKey = null;

function situation(table) {
  const seat = table.seats.find((each) => each.key === seatKey);
  return { table, seat, choice: form.querySelector(":checked[type=radio]")?.value };
}

function draw(table) {
  if (!action) return;
  const now = situation(table);
  if (!now.seat) return sheet.open && closeSheets();
  const [question, others] = action.others?.(now) || [];
  otherField.parentElement.hidden = !others;
  if (others) {
    setText(otherField.labels[0], question);
    const options = [{ key: "", name: "Choose…" }, ...others];
    drawList(otherField, options, ({ key, name }) => new Option(name, key), () => {});
  }
  const { value: amount } = attempt(() => readMoney(table, amountField.value));
  setText(form.querySelector(".primary"), action.button(amount ? money(amount) : "").trim());
}

function reset(table) {
  const now = situation(table);
  const amount = action.amount?.(now);
  amountField.closest(".field").hidden = !action.amount;
  amountField.value = amount ? typed(amount, table.money) : "";
  amountField.inputMode = table.money.digits ? "decimal" : "numeric";
  setText(form.querySelector("[data-sign]"), table.money.symbol);
  const [question, choices] = action.choices?.(now) || ["", []];
  byId("money-choice").hidden = !question;
  setText(byId("money-choice").firstElementChild, question);
  drawSwitch(form.querySelector(".switch"), "choice", choices, action.firstChoice?.(now) ?? choices[0]?.[0]);
  otherField.replaceChildren();
  noteField.parentElement.hidden = !action.hasNote;
  noteField.value = "";
  setText(byId("money-title"), action.title);
  setText(byId("money-title").nextElementSibling, now.seat.name);
}

export function openMoneySheet(name, key) {
  const table = currentTable();
  const isResumed = action === ACTIONS[name] && seatKey === key; // it was closed before it was sent
  [action, seatKey] = [ACTIONS[name], key];
  if (!isResumed) reset(table);
  for (const field of [amountField, otherField]) markField(field);
  draw(table);
  openSheet("money");
  if (!action.amount) return;
  amountField.focus();
  amountField.select();
}

onTableChange(draw);

form.addEventListener("input", () => {
  for (const field of [amountField, otherField]) markField(field);
  draw(currentTable());
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!action) return;
  const now = situation(currentTable());
  const { value: amount, error } = attempt(() => action.amount && readMoney(now.table, amountField.value));
  if (error) return markField(amountField, error);
  const [, others] = action.others?.(now) || [];
  const other = others?.find((each) => each.key === otherField.value) ?? null;
  if (others && !other) return markField(otherField, "Choose who.");
  const made = attempt(() => action.tap({ ...now, amount, other, note: noteField.value.trim() }));
  if (made.error) return markField(amountField, made.error);
  if (sendAndClose(made.value)) action = null;
});
