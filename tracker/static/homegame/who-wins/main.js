// The Who wins? screen: after each change it asks the server who wins, and it shows and saves the verdict.

import "../verdict.js";
import { make, timeout } from "../dom.js";
import { closeSheets, openSheet } from "../sheets.js";
import { showError, showStatus } from "../status.js";
import { guardAfterAnswer } from "../tap-guard.js";
import {
  addCard, cardRows, changeGame, cursor, draft, dropDraft, entryText, isWhole, keepDraft, noteMiddle, page, startAgain, undoCard,
} from "./entry.js";
import { drawNotes, drawRows } from "./rows.js";
import { typedPaid } from "./sheets.js";

const byId = (id) => document.getElementById(id);
const [leader, verdict] = [byId("leader"), byId("verdict")];
const NO_SIGNAL = "No signal. Your cards are kept, and will be judged when it is back.";
const RETRY_MS = 3000;
const firstOptions = byId("options-fields").innerHTML;

/** Resolves to the server's JSON, or to `{error, unanswered}`. */
async function post(path, fields, whenUnanswered) {
  const body = new URLSearchParams(fields);
  if (!body.has("key")) body.set("key", draft.key);
  body.set("csrfmiddlewaretoken", byId("queue").dataset.csrf);
  try {
    const answer = await fetch(location.pathname + path + location.search, { method: "POST", body, signal: timeout(10_000) });
    if (answer.headers.get("Content-Type")?.includes("json") && [200, 422].includes(answer.status)) return await answer.json();
    if (answer.status < 500 && answer.status !== 429) {
      return { error: "This page is out of date, and nothing was saved. Reload it: your cards are kept." };
    }
  } catch {
    // Reported below, as a server that is down is.
  }
  return { error: whenUnanswered, unanswered: true };
}

function prompt() {
  const { entry, setup: { asks } } = draft;
  if (asks.entry !== "cards") return asks.entry === "winners" ? "Tap who won" : "Tap who is in";
  if (!entry.players.length) return asks.stay_or_drop ? "Tap who stayed in" : "Tap who showed";
  const open = cardRows().find((row) => !isWhole(row));
  if (!open) return "Tap who else showed";
  return open.player ? `Tap ${open.label}’s cards` : `Tap the ${open.label.toLowerCase()}`;
}

let answer = {};
let asking = null; // the request on its way, which is followed by another if the entry has changed since
let retry;
let isSaving = false;

function drawAnswer() {
  const isAllTapped = cardRows().every(isWhole);
  const text = answer.error || answer.line || (isAllTapped && answer.reason) || prompt();
  byId("answer").textContent = text;
  leader.className = `row leader${answer.error ? " refused" : ""}${answer.line ? " known" : ""}`;
  leader.disabled = !answer.verdict && answer.field !== "pot";
  if (answer.pot) byId("pot-words").textContent = `Pot ${answer.pot}`;
  drawNotes(answer.notes);
  if (verdict.hidden) return;
  if (answer.verdict) verdict.innerHTML = answer.verdict;
  else showVerdict(false);
}

async function askUntilCurrent() {
  clearTimeout(retry);
  let sent;
  do {
    sent = entryText();
    answer = await post("calculate/", { entry: sent }, NO_SIGNAL);
    if (answer.middle) noteMiddle(answer.middle);
    page.lastHand = answer.lastHand ?? page.lastHand;
  } while (sent !== entryText() && !answer.unanswered);
  asking = null;
  draft.judged = Boolean(answer.known);
  if (!isSaving) keepDraft();
  if (answer.unanswered) retry = setTimeout(ask, RETRY_MS);
  drawAnswer();
}

const ask = () => (asking ??= askUntilCurrent());

function draw() {
  const { entry, setup } = draft;
  byId("game-title").textContent = setup.title;
  byId("wild-words").textContent = setup.wildWords || (setup.asks.jokers ? "No wilds" : "Rules");
  if (!entry.pot || entry.unequal) byId("pot-words").textContent = setup.asks.entry === "turns" ? "Ante" : "Pot";
  drawRows();
  drawNotes(Object.fromEntries(cardRows().filter(isWhole).map(({ player }) => [player?.id, answer.notes?.[player?.id]])));
  keepDraft();
  ask();
}

function onChange() {
  draft.sent = false;
  draft.entry.paid = {};
  if (!answer.error && answer.line) leader.classList.remove("known"); // it is the answer to the cards before this tap
  draw();
}

function showVerdict(shown) {
  if (shown) verdict.innerHTML = answer.verdict;
  verdict.hidden = !shown;
  byId("entry").hidden = shown;
  (shown ? verdict : leader).focus({ preventScroll: true });
  scrollTo(0, 0);
}

leader.addEventListener("click", async () => {
  await asking;
  if (answer.verdict) showVerdict(true);
  else if (answer.field === "pot") openSheet("pot");
});

async function save(paid = {}) {
  if (isSaving) return;
  isSaving = true;
  const agreed = verdict.querySelector("[data-moves-money]") ? "1" : "";
  draft.entry.paid = paid;
  draft.sent = true;
  keepDraft();
  const unanswered = "No signal, so it may not be saved. Your cards are kept: tap Save again, and it counts once.";
  const saved = await post("", { entry: entryText(), seen: draft.seen, last_hand: draft.lastHand, agreed }, unanswered);
  guardAfterAnswer();
  if (saved.next) {
    dropDraft();
    return location.replace(saved.next);
  }
  isSaving = false;
  if (!saved.unanswered) {
    draft.sent = false;
    if (!["agreed", "last_hand"].includes(saved.field)) draft.entry.paid = {};
    if (saved.field !== "paid") closeSheets();
    await ask();
    if (saved.field === "last_hand") draft.lastHand = page.lastHand;
  }
  if (document.querySelector("dialog[open]")) return showError(saved.error);
  const notice = make("p", { className: "notice error" }, saved.error);
  notice.setAttribute("role", "alert");
  verdict.querySelector(".dock > .notice")?.remove();
  verdict.querySelector(".dock")?.prepend(notice);
}

byId("paid-form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (Object.values(typedPaid).some(Boolean)) save({ ...typedPaid });
  else showError("Say what at least one player was paid.");
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-fixes]")) showVerdict(false);
  if (target.closest("[data-saves]")) save(draft.entry.paid);
  if (target.closest("#next-hand")) {
    const open = cardRows().find((row) => row.key !== cursor.row && !isWhole(row));
    Object.assign(cursor, { row: open?.key ?? null, place: open?.cards.length });
    onChange();
  }
  if (target.closest("[data-clears]")) {
    startAgain();
    noteMiddle(page.middle);
    byId("options-fields").innerHTML = draft.options ?? firstOptions;
    answer = {};
    showVerdict(false);
    onChange();
  }
});

/** Resolves to whether the game was changed. */
async function chooseGame(fields) {
  const chosen = await post("calculate/game/", fields, "No signal, so the game was not changed. Your cards are kept.");
  if (chosen.error) {
    showError(chosen.error);
    return false;
  }
  showStatus();
  if (!chosen.refused) changeGame(chosen.setup, chosen.options);
  onChange();
  if (chosen.refused || fields.has("game")) byId("options-fields").innerHTML = chosen.options;
  else optionsToShow = chosen.options;
  return !chosen.refused;
}

// The options are drawn again only when their sheet closes, so that nothing moves while they are being chosen.
let optionsToShow = null;
byId("options").addEventListener("close", () => {
  if (optionsToShow) byId("options-fields").innerHTML = optionsToShow;
  optionsToShow = null;
});
byId("options-form").addEventListener("change", ({ currentTarget }) => chooseGame(new FormData(currentTarget)));
byId("options-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await chooseGame(new FormData(event.target))) closeSheets();
});
byId("game-form").addEventListener("click", async (event) => {
  const picked = event.target.closest("[name=game]");
  if (!picked) return;
  event.preventDefault();
  if (await chooseGame(new URLSearchParams({ game: picked.value }))) closeSheets();
});

document.addEventListener("card", ({ detail }) => {
  addCard(detail);
  onChange();
});
document.addEventListener("card-undo", () => {
  undoCard();
  onChange();
});
document.addEventListener("entry-changed", onChange);
addEventListener("online", ask);

if (draft.options) byId("options-fields").innerHTML = draft.options;
noteMiddle(page.middle);
drawAnswer();
draw();
