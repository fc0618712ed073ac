// What has been tapped. `entry` is what the server reads (hands/forms/entry.py), and `setup` says what its game asks.
// Both are kept on the phone, so that neither a reload nor a lost signal costs a card.

import { read, write } from "../storage.js";

export const page = JSON.parse(document.getElementById("page").textContent);
const DRAFT = `who-wins.${location.pathname}${location.search}`;
const DRAFT_FORMAT = 1;
const DRAFT_LIFETIME_MS = 6 * 3600 * 1000;
const JUDGED_LIFETIME_MS = 3 * 60 * 1000; // a hand that was judged and left unsaved must not greet the next showdown

function freshDraft(setup, key) {
  const blank = {
    boards: [], players: [], folded: null, nobody: false, dealer: null, pot: "", carried: page.middle.amount,
    unequal: false, stakes: {}, bought: {}, paid: {}, turns: [], queen: "", follower: "", spades: [],
  };
  return {
    format: DRAFT_FORMAT,
    entry: { ...blank, ...JSON.parse(JSON.stringify(page.saved)) },
    setup,
    key, // makes a hand that is sent twice count once
    seen: page.seen,
    lastHand: page.lastHand, // a hand that is saved after this one may be the same showdown, from another phone
    options: null, // the options form, if the game was changed here
    opened: [], // optional board slots that are showing
    history: [], // for Undo: the row and the card of each tap
    takesMiddle: true,
    potIsMiddle: false,
    showsPickers: false,
    restored: false, // it was tapped on an earlier visit
    judged: false,
    sent: false,
  };
}

function storedDraft() {
  const stored = read(DRAFT);
  if (stored?.format !== DRAFT_FORMAT || stored.seen !== page.seen) return null;
  const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  const isDone = stored.judged && !stored.sent && isNewVisit;
  if (Date.now() - stored.at > (isDone ? JUDGED_LIFETIME_MS : DRAFT_LIFETIME_MS)) return null;
  stored.restored = true;
  stored.entry.players = stored.entry.players.filter(({ id }) => seatOf(id));
  return stored;
}

export const seatOf = (id) => page.seats.find((seat) => seat.id === id);
export const draft = storedDraft() ?? freshDraft(page.setup, page.key);
const isStarted = () => draft.entry.players.length > 0 || draft.entry.boards.flat().length > 0;
export const keepDraft = () => write(DRAFT, isStarted() ? { ...draft, at: Date.now() } : null);
export const dropDraft = () => write(DRAFT, null);

export function startAgain() {
  const kept = page.saved ? { setup: page.setup } : { setup: draft.setup, options: draft.options };
  Object.assign(draft, freshDraft(kept.setup, `${page.key}${Date.now()}`), kept);
  cursor.row = null;
}

export const entryText = () => JSON.stringify({ ...draft.entry, game: draft.setup.game });

/** A new hand plays for what is in the middle. In a game with no betting, that is usually the whole pot. */
export function noteMiddle(middle) {
  page.middle = middle;
  const { entry, setup } = draft;
  if (page.saved || draft.sent) return false; // a hand that may have been saved must be sent again unchanged
  const before = `${entry.carried} ${entry.pot}`;
  entry.carried = draft.takesMiddle ? middle.amount : 0;
  if (draft.potIsMiddle || !entry.pot) {
    draft.potIsMiddle = setup.asks.stay_or_drop && entry.carried > 0;
    entry.pot = draft.potIsMiddle ? middle.typed : "";
  }
  return before !== `${entry.carried} ${entry.pot}`;
}

/** Each row that takes cards: the board's slots, and then the players. */
export function cardRows() {
  const { entry, setup: { asks, commonCard } } = draft;
  if (asks.entry !== "cards") return [];
  const boards = asks.boards.flatMap((slot, place) => {
    const cards = (entry.boards[place] ??= []);
    if (slot.optional && !cards.length && !draft.opened.includes(place)) return [];
    return [{ key: `board${place}`, label: slot.label, cards, least: slot.cards, most: slot.cards, slot }];
  });
  const common = commonCard ? boards.length : 0;
  const players = entry.players.map((player) => ({
    key: `player${player.id}`,
    label: seatOf(player.id).name,
    cards: player.cards,
    least: asks.least_cards - common,
    most: asks.most_cards - common,
    hole: asks.hole_cards && (player.hole ?? asks.hole_cards - common),
    player,
  }));
  return [...boards, ...players];
}

export const isWhole = (row) =>
  row.cards.length >= row.least || Boolean(row.player?.total || (row.player?.mucked && !row.cards.length));

/** Where the next card goes. With no `row`, it is the first empty place. */
export const cursor = { row: null, place: 0 };

export function nextPlace() {
  const rows = cardRows();
  const chosen = rows.find((row) => row.key === cursor.row);
  if (chosen) return { row: chosen, place: Math.min(cursor.place, chosen.cards.length) };
  const row = rows.find((each) => !isWhole(each));
  return row && { row, place: row.cards.length };
}

export function addCard(card) {
  const next = nextPlace();
  if (!next) return;
  const { row, place } = next;
  draft.history.push({ row: row.key, place, was: row.cards[place] });
  const isNew = place === row.cards.length;
  row.cards[place] = card;
  if (row.player) row.player.total = "";
  // A hand that is counted has no set size, so it takes cards until the next player is chosen.
  const staysOpen = draft.setup.asks.totals ? row.cards.length < row.most : row.cards.length < row.least;
  Object.assign(cursor, { row: isNew && staysOpen ? row.key : null, place: place + 1 });
}

export function undoCard() {
  const rows = cardRows();
  const { row: key, place, was } = draft.history.pop() ?? {};
  const row = rows.find((each) => each.key === key) ?? rows.reverse().find((each) => each.cards.length);
  if (!row) return;
  if (row.key === key && was) row.cards[place] = was;
  else row.cards.pop();
  Object.assign(cursor, { row: was ? null : row.key, place: row.cards.length });
}

export function addPlayer(id) {
  draft.entry.players.push({ id, cards: [], hole: null, total: "", aces: 0, declared: "", shares: 1, place: 1 });
  draft.entry.nobody = false;
}

export function removePlayer(id) {
  const { entry } = draft;
  entry.players = entry.players.filter((player) => player.id !== id);
  entry.turns = entry.turns.filter((turn) => turn.id !== id);
  draft.history = draft.history.filter(({ row }) => row !== `player${id}`);
}

/** The cards that were tapped stay, as far as the new game has room for them. */
export function changeGame(setup, options) {
  const { entry } = draft;
  const labels = ({ asks }) => asks.boards.map((slot) => slot.label).join();
  if (labels(setup) !== labels(draft.setup)) Object.assign(draft, { opened: [], history: [] }).entry.boards = [];
  if (setup.asks.hole_cards !== draft.setup.asks.hole_cards) for (const player of entry.players) player.hole = null;
  Object.assign(draft, { setup, options });
  for (const row of cardRows()) row.cards.splice(row.most);
  if (!setup.asks.totals) for (const player of entry.players) player.total = "";
  entry.nobody &&= setup.asks.nobody_in;
  cursor.row = null;
  noteMiddle(page.middle);
}
