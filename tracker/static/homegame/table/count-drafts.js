// Counts that are typed but not yet in the book. They are stored on the phone until the server has them.
//
// A draft is {way, texts, seen, handed}. `way` is "chips", "money" or "colours". `texts` has what was typed, by colour
// or under "". `seen` is the seat's cash-out when the scorer last looked, and `handed` answers the question of the box.

import { read, write } from "../storage.js";
import { AmountError, parseSum, typed } from "./amounts.js";
import { checkStack, readMoney } from "./limits.js";
import { worth } from "./state.js";

const PIECES = { digits: 0, point: ".", code: null };

export const loadDrafts = (table) => new Map(read(`counts.${table.night}`) ?? []);
export const saveDrafts = (table, drafts) => write(`counts.${table.night}`, drafts.size ? [...drafts] : null);

export function waysToCount(table) {
  const ways = [table.rate && ["chips", "In chips"], ["money", "In money"], table.colours.length && ["colours", "By colour"]];
  return ways.filter(Boolean);
}

export function wayOf(table, count) {
  if (count.colours) return "colours";
  return table.rate && !count.inMoney ? "chips" : "money";
}

/** What the fields show for a saved count, if it was counted this way. */
export function textsOf(table, count, way) {
  if (!count || wayOf(table, count) !== way) return {};
  if (way !== "colours") return { "": typed(count.number, way === "chips" ? table.chips : table.money) };
  return Object.fromEntries(Object.entries(count.colours).map(([colour, howMany]) => [colour, String(howMany)]));
}

function readColours(table, texts) {
  const given = table.colours.map(([colour]) => parseSum(texts[colour] ?? "", PIECES));
  if (given.every((howMany) => howMany === null)) return null;
  const number = table.colours.reduce((sum, [, value], place) => sum + value * given[place], 0);
  if (!Number.isSafeInteger(number)) throw new AmountError("That amount is too large.");
  const colours = Object.fromEntries(table.colours.map(([colour], place) => [colour, given[place] ?? 0]));
  return { number, inMoney: false, colours, ...worth(table, number) };
}

function readNumber(table, { way, texts }) {
  const number = parseSum(texts[""] ?? "", way === "chips" ? table.chips : table.money);
  if (number === null) return null;
  if (way === "money" && table.rate) return { number, inMoney: true, colours: null, amount: number, remainder: 0 };
  return { number, inMoney: false, colours: null, ...worth(table, number) };
}

/** The draft as a count, or null if it is blank. Throws an AmountError if it cannot be read. */
export function readDraft(table, seat, draft) {
  const count = draft.way === "colours" ? readColours(table, draft.texts) : readNumber(table, draft);
  if (!count) return null;
  checkStack(table, count.amount);
  return { ...count, handed: seat.count?.handed ?? 0 };
}

export function isSameCount(a, b) {
  const colours = (count) => JSON.stringify(Object.entries(count.colours ?? {}).sort());
  return Boolean(a && b) && a.number === b.number && a.inMoney === b.inMoney && colours(a) === colours(b);
}

/** Another phone, or the seat's sheet, has cashed this seat out since the scorer looked. */
export const isStale = (seat, draft, count) =>
  Boolean(seat.count) && seat.count.amount !== draft.seen && seat.count.amount !== count.amount;

export const needsHanded = (seat, count) => Boolean(seat.count?.handed) && seat.count.amount !== count.amount;

export const readHanded = (table, draft) => readMoney(table, draft.handed ?? "", { mayBeZero: true });
