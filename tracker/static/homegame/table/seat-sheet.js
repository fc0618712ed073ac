// The sheet that opens from a seat: cashing out, and the list of everything else.

import { make } from "../dom.js";
import { closeSheets, openSheet } from "../sheets.js";
import { attempt, byId, drawAvatar, markField, setText, tone } from "./drawing.js";
import { checkBox, readStack } from "./limits.js";
import { openMoneySheet } from "./money-sheet.js";
import { sendAndClose } from "./sending.js";
import { currentTable, dueOf, isSettled, money, onTableChange, worth } from "./state.js";
import { cashOut, comeBack, leave, paysCash, settle } from "./taps.js";

const sheet = byId("seat");
const form = byId("cash-out");
const { amount: stackField, from_box: fromBox } = form.elements;
const seatLinks = sheet.querySelectorAll("a[data-address]");
const avatar = make("span", {});
avatar.setAttribute("aria-hidden", "true");
sheet.querySelector(".row").prepend(avatar);
const typedStacks = new Map(); // by seat, so that closing the sheet loses nothing
let seatKey = null;

const seatIn = (table) => table.seats.find((seat) => seat.key === seatKey);

function summary(table, seat) {
  const parts = [];
  if (seat.state === "waiting") parts.push("Not bought in");
  else parts.push(`In for ${money(seat.bought)}`, seat.buyIns === 1 ? "1 buy-in" : `${seat.buyIns} buy-ins`);
  if (seat.bought && !seat.paidIn) parts.push("on the tab");
  else if (seat.bought > seat.paidIn) parts.push(`${money(seat.bought - seat.paidIn)} on the tab`);
  else if (seat.bought) parts.push("paid");
  const earlier = seat.cashed - (seat.count?.amount ?? 0);
  if (earlier) parts.push(`took ${money(earlier)}`);
  if (seat.count) parts.push(`out with ${money(seat.count.amount)}`);
  if (isSettled(table, seat)) parts.push("settled");
  if (seat.sponsor) parts.push(`${seat.sponsor.name}’s guest`);
  return parts.join(" · ");
}

function dueWords(seat, due) {
  if (due > 0) return `${seat.name} is owed ${money(due)} for tonight`;
  return due ? `${seat.name} owes ${money(-due)} for tonight` : `${seat.name} is square`;
}

function bustWords(seat) {
  if (seat.result < 0) return `${seat.name} ends the night ${money(-seat.result)} down`;
  return seat.result ? `${seat.name} ends the night ${money(seat.result)} up` : `${seat.name} ends the night even`;
}

const hasCompany = (table) => table.seats.length > 1;

// An action with no `tap` opens the money sheet.
const ACTIONS = {
  settle: {
    applies: (table, seat) => seat.state === "out" && !isSettled(table, seat) && !seat.sponsor,
    detail: (table, seat) => dueWords(seat, dueOf(table, seat)),
    tap: (table, seat) => (dueOf(table, seat) ? null : settle(table, seat, null)),
  },
  come_back: {
    applies: (table, seat) => seat.state === "out" && !seat.settledUp && seat.count.amount > 0,
    detail: (table, seat) => `Undoes the cash-out of ${money(seat.count.amount)}`,
    tap: (table, seat) => comeBack(seat),
  },
  buy_in: { applies: () => true },
  buy_chips: { applies: (table, seat) => table.seats.some((other) => other !== seat && other.state === "playing") },
  chips_off: { applies: (table, seat) => seat.state === "playing" },
  lend: { applies: hasCompany },
  side_bet: { applies: hasCompany },
  bust: {
    applies: (table, seat) => seat.state === "playing",
    detail: (table, seat) => bustWords(seat),
    tap: (table, seat) => cashOut(table, seat, 0, false),
  },
  leave: { applies: (table, seat) => seat.state === "waiting", tap: (table, seat) => leave(seat) },
};

function drawCashOut(table, seat) {
  form.hidden = seat.state !== "playing";
  const question = table.rate ? `How many chips has ${seat.name}?` : `What are ${seat.name}’s chips worth?`;
  setText(stackField.labels[0], question);
  setText(form.querySelector("[data-sign]"), table.chips.symbol);
  stackField.inputMode = table.chips.digits ? "decimal" : "numeric";
  fromBox.parentElement.hidden = table.box <= 0;
  const { value: chips } = attempt(() => readStack(table, stackField.value));
  const amount = chips === undefined ? null : worth(table, chips).amount;
  setText(form.querySelector(".primary"), amount === null ? "Cash out" : `Cash out ${money(amount)}`);
  byId("tonight").hidden = amount === null;
  const result = byId("tonight").lastElementChild;
  setText(result, money(seat.result + amount, { signed: true }));
  result.className = tone(seat.result + amount);
}

function draw(table) {
  const seat = seatIn(table);
  if (!seat) return sheet.open && closeSheets();
  drawAvatar(avatar, seat, "xl");
  setText(byId("seat-title"), seat.name);
  setText(byId("seat-title").nextElementSibling, summary(table, seat));
  drawCashOut(table, seat);
  for (const row of byId("seat-actions").children) {
    const { applies, detail } = ACTIONS[row.dataset.action];
    row.hidden = !applies(table, seat);
    if (detail && !row.hidden) setText(row.querySelector("small"), detail(table, seat));
  }
  setText(byId("switch-way"), seat.paysCash ? "Switch to the tab" : "Switch to cash");
  for (const link of seatLinks) {
    link.hidden = seat.id.startsWith("name:");
    link.href = link.dataset.address.replace("/seats/0/", `/seats/${parseInt(seat.id, 10) || 0}/`);
  }
}

export function openSeat(key) {
  seatKey = key;
  const table = currentTable();
  stackField.value = typedStacks.get(key) ?? "";
  fromBox.checked = Boolean(seatIn(table).paysCash);
  markField(stackField);
  draw(table);
  openSheet("seat");
  sheet.scrollTop = 0;
}

onTableChange(draw);

form.addEventListener("input", () => {
  typedStacks.set(seatKey, stackField.value);
  markField(stackField);
  draw(currentTable());
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const table = currentTable();
  const paidNow = fromBox.checked && table.box > 0;
  const { value: chips, error } = attempt(() => {
    const stack = readStack(table, stackField.value);
    if (paidNow) checkBox(table, worth(table, stack).amount);
    return stack;
  });
  if (error) return markField(stackField, error);
  if (sheet.open && sendAndClose(cashOut(table, seatIn(table), chips, paidNow))) typedStacks.delete(seatKey);
});

byId("seat-actions").addEventListener("click", ({ target }) => {
  const name = target.closest("button")?.parentElement.dataset.action;
  if (!name) return;
  const table = currentTable();
  const tap = ACTIONS[name].tap?.(table, seatIn(table));
  if (tap) sendAndClose(tap);
  else openMoneySheet(name, seatKey);
});

byId("switch-way").addEventListener("click", () => {
  const seat = seatIn(currentTable());
  sendAndClose(paysCash(seat, !seat.paysCash));
});
