// Each thing that a scorer can do, as a tap: what is sent, its words, and its effect on the table while it waits.
// tracker/nights/tap_serializers.py reads what is sent, and state.js applies the effects.

import { show } from "./amounts.js";
import { dueOf, findSeat, gapOf, isCounted, money, worth } from "./state.js";

function change(seat, add = {}, set = {}) {
  const was = Object.fromEntries(Object.keys(set).map((name) => [name, seat[name] ?? null]));
  return { id: seat.id, add, set, was };
}

const PLAYING = { state: "playing", count: null, settledUp: false };

export const usualWay = (seat) => (seat.paysCash === null ? null : seat.paysCash ? "cash" : "tab");

function buyInChange(seat, amount, isPaid, set) {
  return change(seat, { bought: amount, buyIns: 1, paidIn: isPaid ? amount : 0, due: isPaid ? 0 : -amount }, set);
}

/** When everyone is counted and the count is over, a buy-in is one that was forgotten, and its player stays out. */
export function buyIn(table, seat, amount = table.buyIn, way = usualWay(seat), payee = null) {
  const forgotten = seat.state === "out" && isCounted(table) && gapOf(table) > 0;
  const seats = [buyInChange(seat, amount, way === "cash" || way === "paid", forgotten ? {} : PLAYING)];
  if (payee && findSeat(table, payee.id)) seats.push(change(payee, { due: -amount }));
  let words = `${seat.name} buys in for ${money(amount)}`;
  if (forgotten) words = `${seat.name} had rebought for ${money(amount)}`;
  else if (seat.state === "playing") words = `${seat.name} rebuys for ${money(amount)}`;
  if (way === "cash") words += ", in cash";
  if (payee) words += `, paid to ${payee.name}`;
  return {
    action: "buy_in",
    values: { seat: seat.id, amount, way, paid_to: payee?.id ?? null, forgotten },
    words,
    effect: { seats, box: way === "cash" ? amount : 0 },
  };
}

export function buyEveryoneIn(table) {
  const seats = table.seats.filter((seat) => seat.state === "waiting");
  const amount = table.buyIn;
  return {
    action: "buy_everyone_in",
    values: { seats: seats.map((seat) => seat.id), amount },
    words: `${seats.length} players buy in for ${money(amount)} each`,
    effect: {
      seats: seats.map((seat) => buyInChange(seat, amount, seat.paysCash, PLAYING)),
      box: amount * seats.filter((seat) => seat.paysCash).length,
    },
  };
}

export function buyChips(buyer, seller, amount, paid) {
  return {
    action: "buy_chips",
    values: { seat: buyer.id, other: seller.id, amount, paid },
    words: `${buyer.name} buys ${money(amount)} of ${seller.name}’s chips`,
    effect: {
      seats: [buyInChange(buyer, amount, paid, PLAYING), change(seller, { cashed: amount, due: paid ? 0 : amount })],
    },
  };
}

export function takeChipsOff(seat, amount, fromBox) {
  return {
    action: "chips_off",
    values: { seat: seat.id, amount, from_box: fromBox },
    words: `${seat.name} takes ${money(amount)} off the table`,
    effect: { seats: [change(seat, { cashed: amount, due: fromBox ? 0 : amount })], box: fromBox ? -amount : 0 },
  };
}

export function chipsToFund(fund, amount) {
  return {
    action: "fund_chips",
    values: { fund: fund.id, amount },
    words: `${money(amount)} in chips goes to ${fund.name}`,
    effect: { seats: [], fund: { id: fund.id, amount } },
  };
}

function sideMoney(action, seat, other, amount, note, words, seatGains) {
  const gain = seatGains ? amount : -amount;
  return {
    action,
    values: { seat: seat.id, other: other.id, amount, note },
    words,
    effect: { seats: [change(seat, { side: gain }), change(other, { side: -gain })] },
  };
}

export function lend(lender, borrower, amount, note) {
  const words = `${lender.name} lends ${borrower.name} ${money(amount)}`;
  return sideMoney("lend", lender, borrower, amount, note, words, true);
}

export function sideBet(loser, winner, amount, note) {
  const words = `${loser.name} loses a side bet of ${money(amount)} to ${winner.name}`;
  return sideMoney("side_bet", loser, winner, amount, note, words, false);
}

const NO_COUNT = { amount: 0, remainder: 0, handed: 0 };

/** The effect of replacing seats' cash-outs. `counts` are pairs of a seat and its new count, or null for none. */
export function countEffect(counts) {
  const effect = { seats: [], box: 0 };
  for (const [seat, count] of counts) {
    const more = (name) => (count ?? NO_COUNT)[name] - (seat.count ?? NO_COUNT)[name];
    const add = { cashed: more("amount"), remainder: more("remainder"), due: more("amount") - more("handed") };
    const settledUp = Boolean(count?.handed || (seat.count && seat.settledUp));
    effect.seats.push(change(seat, add, count ? { state: "out", count, settledUp } : PLAYING));
    effect.box -= more("handed");
  }
  return effect;
}

/** `chips` is in the night's chip unit. */
export function cashOut(table, seat, chips, fromBox) {
  const { amount, remainder } = worth(table, chips);
  const count = { amount, remainder, handed: fromBox ? amount : 0, number: chips, inMoney: false, colours: null };
  const stack = table.rate ? `${money(amount)} (${show(chips, table.chips)} chips)` : money(amount);
  return {
    action: "cash_out",
    values: { seat: seat.id, amount: chips, from_box: fromBox },
    words: chips ? `${seat.name} cashes out ${stack}` : `${seat.name} leaves with no chips`,
    effect: countEffect([[seat, count]]),
  };
}

export function comeBack(seat) {
  return {
    action: "come_back",
    values: { seat: seat.id, seen: seat.count.amount },
    words: `${seat.name} comes back with ${money(seat.count.amount)}`,
    effect: countEffect([[seat, null]]),
  };
}

export function countOut(counts) {
  const stacks = counts.map(([seat, count]) => ({
    seat: seat.id,
    number: count.number,
    in_money: count.inMoney,
    colours: count.colours,
    seen: seat.count?.amount ?? null,
    handed: seat.count?.handed ? count.handed : null,
  }));
  const each = counts.map(([seat, count]) => `${seat.name} ${money(count.amount)}`);
  return { action: "count_out", values: { stacks }, words: `The count: ${each.join(", ")}`, effect: countEffect(counts) };
}

/** With no `other`, it is settled with the box. */
export function settle(table, seat, other) {
  const due = dueOf(table, seat);
  const seats = [change(seat, { due: -due }, { settledUp: true })];
  if (other) seats.push(change(other, { due }, { settledUp: true }));
  let words = `${seat.name} is square, and has settled`;
  if (due > 0) words = `${seat.name} gets ${money(due)} from ${other?.name ?? "the box"}`;
  if (due < 0) words = `${seat.name} pays ${money(-due)} to ${other?.name ?? "the box"}`;
  const values = { seat: seat.id, other: other?.id ?? null, seen: due };
  return { action: "settle", values, words, effect: { seats, box: other ? 0 : -due } };
}

export function sitDown(name, colour) {
  return { action: "sit_down", values: { name }, words: `${name} sits down`, effect: { sit: { name, colour } } };
}

export function leave(seat) {
  return { action: "leave", values: { seat: seat.id }, words: `${seat.name} is not playing`, effect: { leave: seat.id } };
}

export function order(ids) {
  return { action: "order", values: { seats: ids }, words: "The seats change order", effect: { order: ids } };
}

export function paysCash(seat, cash) {
  return {
    action: "pays_cash",
    values: { seat: seat.id, cash },
    words: cash ? `${seat.name} pays cash from now on` : `${seat.name} plays on the tab from now on`,
    effect: { seats: [change(seat, {}, { paysCash: cash })] },
  };
}

// These book an entry, which the server can take back.
const UNDOABLE = [
  "buy_in", "buy_everyone_in", "buy_chips", "chips_off", "lend", "side_bet", "cash_out", "come_back", "settle",
  "fund_chips",
];

/** The tap that reverses a queued one, or null if there is none. */
export function reverseOf(tap) {
  const words = `Undone: ${tap.words}`;
  const sit = tap.effect?.sit;
  if (sit) return { ...leave({ id: `name:${sit.name}`, name: sit.name }), words };
  if (!UNDOABLE.includes(tap.fields.do)) return null;
  const seats = tap.effect.seats.map(({ id, add, was }) => ({
    id,
    add: Object.fromEntries(Object.entries(add).map(([name, amount]) => [name, -amount])),
    set: was,
  }));
  const effect = { seats, box: -(tap.effect.box ?? 0), undoes: tap.key };
  if (tap.effect.fund) effect.fund = { id: tap.effect.fund.id, amount: -tap.effect.fund.amount };
  return { action: "undo", values: { key: tap.key }, words, effect };
}
