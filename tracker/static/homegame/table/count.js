// The count: a row for each stack, and the gap as they are typed.

import { cancel, refusedTaps } from "../queue.js";
import * as counts from "./count-drafts.js";
import { drawVerdict, showVerdict } from "./count-verdict.js";
import { attempt, byId, drawAvatar, drawList, drawSwitch, fromTemplate, setText } from "./drawing.js";
import { send } from "./sending.js";
import { applyEffect, currentTable, gapOf, gapWords, isCounted, money, onTableChange, played } from "./state.js";
import { countEffect, countOut } from "./taps.js";

const sheet = byId("count");
const form = byId("counts");
const seenAmounts = new Map(); // each seat's cash-out when the count was opened, or last saved on this phone
let way = null;
let showsAllErrors = false; // until Save is tapped, a field that is being typed in is not called wrong

const refusedCounts = () => refusedTaps().filter((tap) => tap.fields.do === "count_out");

/** For each seat that has played: its draft, the count that the draft changes it to, and what stands in the way. */
function readRows(table) {
  const drafts = counts.loadDrafts(table);
  const rows = played(table).map((seat) => {
    const draft = drafts.get(seat.key);
    const { value, error } = draft ? attempt(() => counts.readDraft(table, seat, draft)) : {};
    const row = { key: seat.key, seat, draft, error, count: counts.isSameCount(value, seat.count) ? null : value };
    if (draft && value && !row.count && !seat.unconfirmed) drafts.delete(seat.key); // it is in the book
    if (!row.count) return row;
    row.stale = counts.isStale(seat, draft, row.count);
    row.asksHanded = !row.stale && counts.needsHanded(seat, row.count);
    if (row.asksHanded) {
      const handed = attempt(() => counts.readHanded(table, draft));
      row.count.handed = handed.value ?? row.count.handed;
      row.handedError = handed.error;
    }
    return row;
  });
  counts.saveDrafts(table, drafts);
  return rows;
}

function changeDraft(key, change) {
  const table = currentTable();
  const drafts = counts.loadDrafts(table);
  if (change) drafts.set(key, { seen: seenAmounts.get(key) ?? null, ...drafts.get(key), ...change });
  else drafts.delete(key);
  counts.saveDrafts(table, drafts);
}

function detail({ seat, count }) {
  const parts = [`In for ${money(seat.bought)}`];
  const earlier = seat.cashed - (seat.count?.amount ?? 0);
  if (earlier) parts.push(`took ${money(earlier)}`);
  const stack = count ?? seat.count;
  if (stack) parts.push(money(earlier + stack.amount - seat.bought, { signed: true }));
  return parts.join(" · ");
}

function drawCells(table, element, { seat, draft, count, error }) {
  const texts = draft ? (draft.way === way ? draft.texts : {}) : counts.textsOf(table, seat.count, way);
  const cells = way === "colours" ? table.colours.map(([key]) => ({ key })) : [{ key: "" }];
  const hasFraction = way === "money" ? table.money.digits > 0 : false;
  const known = count ?? seat.count;
  drawList(element.querySelector(".cells"), cells, () => fromTemplate("count-cell"), (cell, { key: colour }) => {
    cell.firstElementChild.hidden = !colour;
    cell.querySelector(".swatch").dataset.colour = colour;
    setText(cell.querySelector("span"), colour);
    const field = cell.querySelector("input");
    field.setAttribute("aria-label", colour ? `${seat.name}, ${colour}` : seat.name);
    field.setAttribute("aria-invalid", Boolean(error));
    if (!error) field.removeAttribute("aria-invalid");
    field.inputMode = hasFraction ? "decimal" : "numeric";
    field.placeholder = known && !colour ? money(known.amount) : "";
    if (field !== document.activeElement) field.value = texts[colour] ?? "";
  });
}

function drawRow(table, element, row) {
  const { seat, draft, count } = row;
  const isTyping = element.contains(document.activeElement) && !showsAllErrors;
  const error = isTyping ? "" : row.error;
  element.classList.toggle("by-colour", way === "colours");
  drawAvatar(element.querySelector(".avatar"), seat, "s");
  setText(element.querySelector(".grow b"), seat.name);
  setText(element.querySelector(".grow small"), detail(row));
  element.querySelector("[data-plus]").setAttribute("aria-label", `Plus, for ${seat.name}`);
  drawCells(table, element, { ...row, error });

  const question = element.querySelector("[data-stale]");
  question.hidden = !row.stale;
  if (row.stale) {
    setText(question.firstElementChild, `${seat.name} was cashed out for ${money(seat.count.amount)} meanwhile.`);
    setText(question.querySelector("[data-keep]"), `Keep ${money(seat.count.amount)}`);
    setText(question.querySelector("[data-mine]"), `Change it to ${money(count.amount)}`);
  }
  const handed = element.querySelector(".handed");
  handed.hidden = !row.asksHanded;
  if (row.asksHanded) {
    setText(handed.firstElementChild, `What was ${seat.name} handed from the box? It says ${money(seat.count.handed)}.`);
    if (handed.lastElementChild !== document.activeElement) handed.lastElementChild.value = draft.handed ?? "";
  }
  const wrong = element.querySelector(".wrong");
  setText(wrong, error || (showsAllErrors && row.handedError) || "");
  wrong.hidden = !wrong.textContent;
}

function drawSoFar(table, rows) {
  const withTyped = JSON.parse(JSON.stringify(table));
  const typed = rows.filter((row) => row.count && !row.stale);
  applyEffect(withTyped, countEffect(typed.map(({ seat, count }) => [seat, count])));
  const left = withTyped.seats.filter((seat) => seat.state === "playing").length;
  const bought = table.seats.reduce((sum, seat) => sum + seat.bought, 0);
  const gap = gapOf(withTyped);
  const [label, figure, countedLabel, counted] = byId("so-far").querySelectorAll("small, b");
  setText(label, left ? `${left} still to count` : "All counted");
  if (left && gap <= 0) setText(figure, `${money(-gap)} to go`);
  else setText(figure, gap ? gapWords(gap) : "No gap");
  setText(countedLabel, "Counted");
  setText(counted, `${money(bought + gap)} of ${money(bought)}`);
}

function draw(table = currentTable()) {
  if (!way) return;
  const rows = readRows(table);
  const hasUnsaved = rows.some((row) => row.count || row.error);
  form.hidden = byId("so-far").hidden = !rows.length;
  byId("nothing-to-count").hidden = rows.length > 0;
  drawList(byId("count-rows"), rows, () => fromTemplate("count-row"), (element, row) => drawRow(table, element, row));
  drawSoFar(table, rows);
  setText(byId("count-box"), table.box ? `${table.boxHolder}’s cash box should hold ${money(table.box)}.` : "");
  form.querySelector(".wide").classList.toggle("primary", hasUnsaved || !isCounted(table));
  drawVerdict(table, hasUnsaved);
}

function noteWhatIsShown(table) {
  for (const seat of table.seats) seenAmounts.set(seat.key, seat.count?.amount ?? null);
}

sheet.addEventListener("sheet-opening", () => {
  const table = currentTable();
  const ways = counts.waysToCount(table);
  const drafted = [...counts.loadDrafts(table).values()].map((draft) => draft.way);
  const saved = table.seats.filter((seat) => seat.count).map((seat) => counts.wayOf(table, seat.count));
  const wanted = [way, ...drafted.reverse(), ...saved.filter((each) => each !== ways[0][0]), ways[0][0]];
  way = wanted.find((each) => ways.some(([offered]) => offered === each));
  drawSwitch(byId("count-ways"), "way", ways, way);
  byId("count-ways").hidden = ways.length < 2;
  byId("count-status").replaceChildren();
  noteWhatIsShown(table);
  draw(table);
  if (isCounted(table) && !counts.loadDrafts(table).size) requestAnimationFrame(showVerdict);
});

onTableChange(draw);

form.addEventListener("input", ({ target }) => {
  const element = target.closest(".count-row");
  showsAllErrors = false;
  if (!element) {
    way = target.value;
  } else if (target.closest(".handed")) {
    changeDraft(element.dataset.key, { handed: target.value });
  } else {
    const texts = [...element.querySelector(".cells").children].map((cell) => [cell.dataset.key, cell.control.value]);
    const isBlank = texts.every(([, text]) => !text.trim());
    changeDraft(element.dataset.key, isBlank ? null : { way, texts: Object.fromEntries(texts) });
  }
  draw();
});

// Enter goes to the next field, and saves only from the last.
form.addEventListener("keydown", (event) => {
  const fields = [...form.querySelectorAll("input.amount")].filter((field) => !field.closest("[hidden]"));
  const next = fields[fields.indexOf(event.target) + 1];
  if (event.key !== "Enter" || !fields.includes(event.target) || !next) return;
  event.preventDefault();
  next.focus();
  next.select();
});

// Moving to another field shows the error of the one that was left.
form.addEventListener("focusin", ({ target }) => target.matches("input.amount") && draw());

form.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-keep], [data-mine]")) return;
  const { key } = target.closest(".count-row").dataset;
  const seen = currentTable().seats.find((seat) => seat.key === key).count?.amount ?? null;
  seenAmounts.set(key, seen);
  changeDraft(key, target.closest("[data-mine]") ? { seen } : null);
  document.activeElement.blur();
  if (refusedCounts().length) save(); // Save was tapped already, and waited only for this answer
  else draw();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});

function save() {
  const table = currentTable();
  const rows = readRows(table);
  showsAllErrors = true;
  draw(table);
  const blocked = rows.findIndex((row) => row.error || row.stale || row.handedError);
  if (blocked >= 0) {
    const { error, stale } = rows[blocked];
    const control = byId("count-rows").children[blocked].querySelector(error ? "input" : stale ? "[data-keep]" : ".handed input");
    control.focus();
    return control.scrollIntoView({ block: "center" });
  }
  const changed = rows.filter((row) => row.count);
  if (changed.length && !send(countOut(changed.map(({ seat, count }) => [seat, count])))) return;
  // The drafts of a count that was refused are still here, so this one replaces it.
  for (const tap of refusedCounts()) cancel(tap.key);
  for (const { key, count } of changed) {
    seenAmounts.set(key, count.amount);
    changeDraft(key, { seen: count.amount });
  }
  document.activeElement.blur();
  if (isCounted(currentTable())) showVerdict();
  else if (!changed.length) [...form.querySelectorAll(".cells input")].find((field) => !field.value)?.focus();
}
