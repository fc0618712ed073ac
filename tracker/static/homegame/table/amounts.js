// Writing and reading amounts, which are whole minor units. This follows `Unit` in tracker/money/amounts.py, and a
// test compares the two. A `unit` is what `unit_for_scripts` makes.

const MAX_AMOUNT = 10 ** 12;
const LOOKALIKES = { "−": "-", "–": "-", "—": "-", "’": "'", "٫": ".", "٬": "'" };

export class AmountError extends Error {}

function split(amount, { digits }) {
  const text = String(Math.abs(amount)).padStart(digits + 1, "0");
  return [text.slice(0, text.length - digits), text.slice(text.length - digits)];
}

function grouped(whole, { groups }) {
  const digits = [...whole];
  let text = "";
  for (const mark of [...groups].reverse()) {
    if (digits.length) text = (/\d/.test(mark) ? digits.pop() : mark) + text;
  }
  return text;
}

/** `brief` leaves out a fraction that is zero: $20, but $20.50. */
export function show(amount, unit, { brief = true, signed = false } = {}) {
  const [whole, fraction] = split(amount, unit);
  const sign = amount < 0 ? "−" : signed && amount ? "+" : "";
  const decimals = fraction && (Number(fraction) || !brief) ? unit.point + fraction : "";
  return sign + unit.before + grouped(whole, unit) + decimals + unit.after;
}

const typedPoint = (unit) => (unit.point === "," ? "," : ".");

/** As someone would type it into a field. */
export function typed(amount, unit) {
  const [whole, fraction] = split(amount, unit);
  return Number(fraction) ? whole + typedPoint(unit) + fraction : whole;
}

// Every script's digits are a run of ten code points from its zero.
function digitValue(digit) {
  let place = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - place - 1))) place += 1;
  return place % 10;
}

function tidy(text) {
  if (/\p{No}/u.test(text)) return text; // NFKC would turn 10² into 102
  const plain = text.normalize("NFKC").replace(/[−–—’٫٬]/g, (mark) => LOOKALIKES[mark]);
  return plain.replace(/\p{Cf}/gu, "").replace(/\p{Nd}/gu, digitValue).trim();
}

/** The digits before and after the decimal mark, or null if `text` is no number with that mark. */
function readWithPoint(text, point) {
  const [whole, ...rest] = text.split(point);
  const fraction = rest.join(point);
  if (!/^[0-9.,' ]*[0-9][0-9.,]*$/.test(text) || /\D/.test(fraction)) return null;
  if (/\D/.test(whole) && !/^[1-9]\d{0,2}(?=(\D))(?:\1\d{2,3})*\1\d{3}$/.test(whole)) return null;
  return { whole: whole.replace(/\D/g, ""), fraction: fraction.replace(/0+$/, "") };
}

const roughly = ({ whole, fraction }) => Number(`0${whole}.${fraction}`); // only to compare two readings

export function parse(text, unit) {
  const signs = unit.code ? [unit.code, unit.symbol, ...(unit.symbol.match(/\p{Sc}/gu) ?? [])] : ["chips"];
  let bare = tidy(text.slice(0, 100)).toLowerCase();
  for (const sign of signs) bare = bare.replaceAll(tidy(sign).toLowerCase(), "").trim();
  if (/^[-(]|-$/.test(bare)) throw new AmountError("An amount cannot be negative.");
  bare = bare.replace(/^\+/, "");
  const point = typedPoint(unit);
  const [local, foreign] = [readWithPoint(bare, point), readWithPoint(bare, point === "." ? "," : ".")];
  const value = local ?? foreign;
  if (!value) throw new AmountError(`“${text.slice(0, 20)}” is not an amount. Type a number such as ${typed(1250, unit)}.`);
  if (local && foreign && roughly(local) < roughly(foreign) && unit.digits !== 3) {
    throw new AmountError(`“${bare}” is too finely divided. If you mean ${Number(foreign.whole)}, leave out the mark.`);
  }
  const amount = Number(`0${value.whole}${value.fraction.padEnd(unit.digits, "0").slice(0, unit.digits)}`);
  if (amount > MAX_AMOUNT) throw new AmountError("That amount is too large.");
  if (value.fraction.length > unit.digits) {
    const smallest = split(1, unit).filter(Boolean).join(".");
    throw new AmountError(`That is too finely divided: the smallest amount is ${smallest}.`);
  }
  return amount;
}

/** Reads an amount, or a sum such as 20+70. A blank is null. */
export function parseSum(text, unit) {
  const parts = text.normalize("NFKC").includes("+") ? text.split(/[+＋]/) : [text];
  const amounts = parts.filter((part) => part.trim()).map((part) => parse(part, unit));
  return amounts.length ? amounts.reduce((sum, amount) => sum + amount) : null;
}
