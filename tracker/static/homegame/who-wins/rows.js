// Draws the rows of the Who wins? screen: the board, who can be chosen, each hand, and the game's own questions.

import { drawCard, updateKeyboard } from "../card-keyboard.js";
import { make } from "../dom.js";
import { openSheet } from "../sheets.js";
import { addPlayer, cardRows, cursor, draft, isWhole, nextPlace, page, removePlayer, seatOf } from "./entry.js";
import { fillHolderSheet } from "./sheets.js";

const rows = document.getElementById("rows");
const keyboard = document.getElementById("keyboard");
const RANKS = [..."23456789TJKA"].map((rank) => [rank, rank === "T" ? "10" : rank]);
const changed = () => document.dispatchEvent(new Event("entry-changed"));

function button(id, className, onTap, ...children) {
  const onclick = () => {
    onTap();
    changed();
  };
  return make("button", { type: "button", id, className, onclick }, ...children);
}

function avatar(seat, size = "") {
  const chip = make("span", { className: `avatar ${seat.colour} ${size}` });
  chip.dataset.initial = seat.id > 0 ? [...seat.name][0] : -seat.id;
  chip.setAttribute("aria-hidden", "true");
  return chip;
}

function cardButtons(row, next) {
  const isNext = (place) => next?.row.key === row.key && next.place === place;
  const count = row.player?.total ? 0 : Math.min(Math.max(row.least, row.cards.length + 1), row.most);
  const cards = Array.from({ length: count }, (_, place) => {
    const card = button(`${row.key}-${place}`, "", () => Object.assign(cursor, { row: row.key, place }));
    if (row.cards[place]) drawCard(card, row.cards[place], draft.setup.wild);
    else {
      card.className = "card slot";
      card.setAttribute("aria-label", `${row.label}, card ${place + 1}`);
      if (place >= row.least && !isNext(place)) Object.assign(card, { className: "card slot extra", textContent: "+" });
    }
    card.classList.toggle("last-down", place + 1 === row.hole);
    if (isNext(place)) {
      card.classList.add("next");
      card.setAttribute("aria-current", "true");
    }
    return card;
  });
  const group = make("div", { className: "cards" }, ...cards);
  group.setAttribute("role", "group");
  group.setAttribute("aria-label", row.player ? `${row.label}’s cards` : row.label);
  return group;
}

function rowNote(row) {
  const { player, cards } = row;
  if (player.total) return `Total ${player.total}`;
  if (isWhole(row)) return cards.length ? "" : "Did not show";
  if (cards.length < row.hole) return `${row.hole} hole cards first`;
  return draft.setup.asks.totals ? "Ranks, or a total" : `${row.least - cards.length} to go`;
}

function who(player, note = "") {
  const seat = seatOf(player.id);
  const words = make("span", {}, make("b", {}, seat.name), make("small", { id: `note${seat.id}` }, note));
  const onclick = () => {
    fillHolderSheet(player);
    openSheet("holder");
  };
  return make("button", { type: "button", id: `who${seat.id}`, className: "who", onclick }, avatar(seat), words);
}

function declaration(player) {
  const ways = ["high", "low", "both"].map((way) => {
    const choice = button(`${way}${player.id}`, "", () => (player.declared = way), way[0].toUpperCase() + way.slice(1));
    choice.setAttribute("aria-pressed", player.declared === way);
    choice.setAttribute("aria-label", `${seatOf(player.id).name} declared ${way}`);
    return choice;
  });
  return make("div", { className: "switch" }, ...ways);
}

function cardRow(row, next) {
  const { asks } = draft.setup;
  const isSecondRun = row.slot?.optional && row.slot.board > 0;
  const boardWords = make("span", {}, make("b", {}, row.label), isSecondRun ? make("small", {}, "New cards") : "");
  const label = row.player ? who(row.player, rowNote(row)) : make("div", { className: "who" }, boardWords);
  const cards = cardButtons(row, next);
  const element = make("div", { className: "holder", id: row.key }, label, cards);
  // A long hand fills a line of its own, so the place for one more card goes beside the name.
  if (row.cards.length >= 7 && cards.children.length > row.cards.length) cards.before(cards.lastElementChild);
  element.classList.toggle("now", next?.row.key === row.key);
  element.classList.toggle("many", row.least > 5);
  if (row.player && asks.totals && !row.cards.length) {
    const total = make("button", { type: "button", className: "button", onclick: label.onclick }, "Total");
    total.setAttribute("aria-label", `Give ${row.label}’s total`);
    label.after(total);
  }
  if (row.player && asks.declarations) element.append(declaration(row.player));
  return element;
}

function question(label, key, options) {
  const onchange = ({ target }) => {
    draft.entry[key] = target.value;
    changed();
  };
  const choices = options.map(([value, text]) => make("option", { value, selected: value === draft.entry[key] }, text));
  const select = make("select", { id: key, onchange }, ...choices);
  return make("div", { className: "holder" }, make("label", {}, make("span", {}, label), select));
}

function queenQuestions() {
  const { asks } = draft.setup;
  if (!asks.queen) return [];
  const answers = [["", "Choose…"], ...RANKS, ["last", "She came last"], ["none", "No queen was up"]];
  const questions = [question("After the last up queen came", "queen", answers)];
  if (asks.earlier_follower && draft.entry.queen === "last") {
    questions.push(question("After the queen before her", "follower", [["", "There was none"], ...RANKS]));
  }
  return questions;
}

/** Until a hand has cards, these come first and keep their places. After that they make room for the hands. */
function pickers() {
  const { entry, setup: { asks } } = draft;
  const prompt = { winners: "Tap who won", turns: "Tap who is in" }[asks.entry];
  const isChosen = (seat) => entry.players.some(({ id }) => id === seat.id);
  const hasCards = entry.players.some((player) => player.cards.length) || Boolean(page.saved) || entry.turns.length > 0;
  const seats = page.seats.filter((seat) => !hasCards || !isChosen(seat));
  const isFolded = hasCards && entry.players.length > 1 && !draft.showsPickers;
  const buttons = (isFolded ? [] : seats).map((seat) => {
    const toggle = () => {
      draft.showsPickers = hasCards;
      (isChosen(seat) ? removePlayer : addPlayer)(seat.id);
    };
    const label = [avatar(seat, "s"), make("span", { className: "name" }, seat.name)];
    const pick = button(`pick${seat.id}`, isChosen(seat) ? "button primary" : "button", toggle, ...label);
    pick.setAttribute("aria-pressed", isChosen(seat));
    return pick;
  });
  if (isFolded && seats.length) buttons.push(button("show-pickers", "button", () => (draft.showsPickers = true), "+ Player"));
  if (asks.nobody_in && !entry.players.length) {
    const nobody = button("nobody", entry.nobody ? "button primary" : "button", () => (entry.nobody = !entry.nobody), "Nobody is in");
    nobody.setAttribute("aria-pressed", entry.nobody);
    buttons.push(nobody);
  }
  asks.boards.forEach((slot, place) => {
    if (!slot.optional || cardRows().some((row) => row.key === `board${place}`) || !hasCards) return;
    const open = () => {
      draft.opened.push(place);
      Object.assign(cursor, { row: `board${place}`, place: 0 });
    };
    buttons.push(button(`open${place}`, "button", open, `+ ${slot.label}`));
  });
  if (draft.restored) {
    buttons.push(make("button", { type: "button", className: "button" }, "Start again"));
    buttons.at(-1).dataset.clears = "";
  }
  const element = make("div", { className: "pickers" }, ...buttons);
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", prompt ?? "Who showed");
  return { element, isFirst: !hasCards };
}

function winnerRow(player) {
  const { shares, place } = player;
  const note = [shares === 1 ? "1 share" : `${shares} shares`, ...(draft.entry.unequal ? [`place ${place}`] : [])];
  return make("div", { className: "holder" }, who(player, note.join(", ")));
}

function turnRow(player) {
  const { name } = seatOf(player.id);
  const amount = make("input", { id: `bet${player.id}`, className: "amount", inputMode: "decimal", maxLength: 40, size: 4 });
  amount.setAttribute("aria-label", `${name}’s amount`);
  const results = ["Won", "Lost"].map((word) => {
    const add = () => amount.value.trim() && draft.entry.turns.push({ id: player.id, amount: amount.value, lost: word === "Lost" });
    const result = button(`${word}${player.id}`, "button", add, word);
    result.setAttribute("aria-label", `${name} ${word.toLowerCase()}`);
    return result;
  });
  return make("div", { className: "holder turns" }, who(player), amount, ...results);
}

function turnTaken(turn, place) {
  const words = `${place + 1}. ${seatOf(turn.id).name} ${turn.lost ? "lost" : "won"} ${turn.amount}`;
  const remove = button(`turn${place}`, "button", () => draft.entry.turns.splice(place, 1), "Remove");
  remove.setAttribute("aria-label", `Remove turn ${place + 1}`);
  return make("div", { className: "holder" }, make("span", { className: "grow" }, words), remove);
}

function drawKeyboard(next) {
  const { asks, wild, shortDeck } = draft.setup;
  const offers = { ranks: true, unknown: true, suits: asks.suits, joker: asks.jokers, next: asks.totals, "short-deck": shortDeck };
  const used = cardRows().flatMap((row) => row.cards.filter((_, place) => row.key !== next?.row.key || place !== next.place));
  keyboard.hidden = asks.entry !== "cards";
  updateKeyboard(keyboard, { used, wild, offers: Object.keys(offers).filter((name) => offers[name]) });
}

export function drawRows() {
  const { entry, setup: { asks } } = draft;
  const [focused, next, choosers] = [document.activeElement?.id, nextPlace(), pickers()];
  let body = [...queenQuestions(), ...cardRows().map((row) => cardRow(row, next))];
  if (asks.entry === "winners") body = entry.players.map(winnerRow);
  if (asks.entry === "turns") body = [...entry.players.map(turnRow), ...entry.turns.map(turnTaken)];
  rows.replaceChildren(...(choosers.isFirst ? [choosers.element, ...body] : [...body, choosers.element]));
  if (focused) rows.querySelector(`[id="${focused}"]`)?.focus({ preventScroll: true });
  if (!choosers.isFirst) rows.querySelector(".now")?.scrollIntoView({ block: "nearest" });
  drawKeyboard(next);
}

/** `notes` are the server's words for each whole hand, by player id. */
export function drawNotes(notes = {}) {
  for (const { id } of draft.entry.players) {
    const note = notes[id];
    document.getElementById(`player${id}`)?.classList.toggle("leads", Boolean(note?.leads));
    if (note?.words) document.getElementById(`note${id}`).textContent = note.words;
  }
}
