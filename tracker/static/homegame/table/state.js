// The table as this phone knows it: the server's last state, plus the effects of the taps that are still waiting.
//
// An effect is {seats: [{id, add, set, was}], box, fund: {id, amount}, sit, leave, order, undoes}, with every key optional. `add` holds
// amounts to add to a seat, `set` holds new values, and `was` the values that those replace, for an undo.

import { isSlow, refusedTaps, waitingTaps } from "../queue.js";
import { forgetTableStates, saveTable, storedTable, user } from "../storage.js";
import { show } from "./amounts.js";

const WEEK_MS = 7 * 24 * 3600 * 1000;
const path = document.getElementById("table").dataset.follow;
const pageState = () => JSON.parse(document.getElementById("table-state").textContent);
const { money: unit, chips } = pageState();
const scores = Boolean(user && chips);

// The server may have booked a tap whose answer has not come. A newer state would then count that tap twice.
const hasTapInDoubt = () => waitingTaps().some((tap) => tap.sent);

if (scores) {
  // Restoring a backup sets the version back. The service worker's copy of the page has an old version too, but is older.
  const [stored, loaded] = [storedTable(path), pageState()];
  const wasRestored = stored && loaded.time > stored.state.time && loaded.version < stored.state.version;
  forgetTableStates(loaded.time - WEEK_MS);
  if (!stored || wasRestored) saveTable(path, loaded);
}

/** The newest state that has all of this phone's booked taps or none of them, and the taps that it lacks. */
function latestState() {
  const polled = pageState();
  const stored = scores && storedTable(path);
  if (!stored) return { state: polled, booked: [] }; // a sign-out in another tab removes it, and it must stay away
  const isNews = polled.version > stored.state.version || polled.time > stored.state.time;
  const hasAllBooked = polled.version >= Math.max(stored.state.version, stored.bookedVersion);
  if (!isNews || !hasAllBooked || hasTapInDoubt()) return stored;
  saveTable(path, polled);
  return { state: polled, booked: [] };
}

export const sameName = (a, b) => a.normalize("NFKC").toLowerCase() === b.normalize("NFKC").toLowerCase();

/** A seat that was added with no signal has the id `name:Ben` until the server has given it one. */
export function findSeat(table, id) {
  return table.seats.find((seat) => seat.id === id || (id.startsWith("name:") && sameName(seat.name, id.slice(5))));
}

function newSeat({ name, colour }) {
  const zeros = { bought: 0, buyIns: 0, cashed: 0, result: 0, remainder: 0, paidIn: 0, due: 0, side: 0 };
  return { id: `name:${name}`, name, colour, state: "waiting", count: null, paysCash: null, ...zeros };
}

/** The holder is owed what goes into a fund. */
function addToFund(table, fund, amount) {
  fund.holds += amount;
  const holder = findSeat(table, `name:${fund.holder}`);
  if (holder) holder.due += amount;
}

/** A first buy-in brings the funds' set amounts with it. `sign` is -1 when that buy-in is undone. */
function payDues(table, seat, sign) {
  for (const fund of table.funds ?? []) {
    if (fund.excused.includes(seat.name)) continue;
    seat.due -= sign * fund.dues;
    addToFund(table, fund, sign * fund.dues);
  }
}

/** Changes `table`, and returns the seats that it touched. */
export function applyEffect(table, effect) {
  const touched = [];
  if (effect.sit && !findSeat(table, `name:${effect.sit.name}`)) {
    touched.push(newSeat(effect.sit));
    table.seats.push(touched[0]);
  }
  if (effect.leave) table.seats = table.seats.filter((seat) => seat !== findSeat(table, effect.leave));
  if (effect.order) {
    const ordered = effect.order.map((id) => findSeat(table, id)).filter(Boolean);
    table.seats = [...new Set([...ordered, ...table.seats])];
  }
  for (const { id, add = {}, set = {} } of effect.seats ?? []) {
    const seat = findSeat(table, id);
    if (!seat) continue;
    for (const [name, amount] of Object.entries(add)) seat[name] += amount;
    const won = (add.cashed ?? 0) - (add.bought ?? 0);
    seat.result += won;
    table.onTable -= won;
    if (set.state && (set.state === "waiting") !== (seat.state === "waiting")) {
      payDues(table, seat, seat.state === "waiting" ? 1 : -1);
    }
    touched.push(Object.assign(seat, set));
  }
  table.box += effect.box ?? 0;
  if (effect.fund) {
    table.onTable -= effect.fund.amount;
    const fund = table.funds?.find(({ id }) => id === effect.fund.id);
    if (fund) addToFund(table, fund, effect.fund.amount);
  }
  return touched;
}

/** The waiting taps, without any that is undone before it has been booked, and without that undo. */
export function tapsInForce() {
  const taps = waitingTaps();
  const undone = new Set(taps.map((tap) => tap.effect?.undoes));
  const unbooked = new Set([...taps, ...refusedTaps()].map((tap) => tap.key));
  return taps.filter((tap) => !undone.has(tap.key) && !unbooked.has(tap.effect?.undoes));
}

export function currentTable() {
  const { state: table, booked } = latestState();
  for (const tap of booked) for (const seat of applyEffect(table, tap.effect ?? {})) seat.unconfirmed = true;
  table.isBehind = booked.length > 0;
  for (const tap of tapsInForce()) {
    for (const seat of applyEffect(table, tap.effect ?? {})) {
      seat.unconfirmed = true;
      seat.slow ||= isSlow(tap);
    }
  }
  // `key` stays the same when a new seat gets its id. Two seats share a name only after a merge.
  table.seats.forEach((seat, place) => {
    const isFirst = table.seats.findIndex((other) => other.name === seat.name) === place;
    seat.key = isFirst ? seat.name : `${seat.name}\n${seat.id}`;
  });
  return table;
}

export const money = (amount, options) => show(amount, unit, options);
export const played = (table) => table.seats.filter((seat) => seat.state !== "waiting");
export const isCounted = (table) => played(table).length > 0 && played(table).every((seat) => seat.state === "out");

/** What a stack is worth, rounded down, and the remainder of that division. */
export function worth(table, chips) {
  const [rateChips, rateMoney] = (table.rate ?? [1, 1]).map(BigInt);
  const product = BigInt(chips) * rateMoney;
  return { amount: Number(product / rateChips), remainder: Number(product % rateChips) };
}

/** Cash-outs less buy-ins. The remainders of a chip rate are shared out at closing, with a half rounded to even. */
export function gapOf(table) {
  const parts = table.rate?.[0] ?? 1;
  const remainders = table.seats.reduce((sum, seat) => sum + seat.remainder, 0);
  const [whole, rest] = [Math.floor(remainders / parts), remainders % parts];
  const roundsUp = 2 * rest > parts || (2 * rest === parts && whole % 2 === 1);
  return (roundsUp ? whole + 1 : whole) - table.onTable;
}

export const gapWords = (gap) => (gap < 0 ? `${money(-gap)} short` : `${money(gap)} over`);

/** All that Settle now moves: above zero it is owed to them. */
export function dueOf(table, seat) {
  const guests = table.seats.filter((guest) => guest.sponsor?.seat === seat.id && guest.state === "out");
  return guests.reduce((sum, guest) => sum + guest.due, seat.due + seat.side);
}

export const isSettled = (table, seat) => seat.state === "out" && Boolean(seat.settledUp) && !dueOf(table, seat);

/** Calls `draw` with the table now, and again whenever it may have changed. */
export function onTableChange(draw) {
  const redraw = () => draw(currentTable());
  for (const type of ["taps-changed", "connection-changed"]) document.addEventListener(type, redraw);
  document.getElementById("table").addEventListener("refreshed", redraw);
  addEventListener("storage", redraw);
  redraw();
}
