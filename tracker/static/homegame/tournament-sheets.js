// The sheets of a tournament's page: one player's, a loan or side bet, and adding a player.

import { make } from "./dom.js";
import { closeSheets, openSheet } from "./sheets.js";
import { showError } from "./status.js";
import { currentState, findPlayer, formatMoney, isIn, mayBuy, referenceTo } from "./tournament-state.js";
import { buy, buyEveryoneIn, knockOut, purchaseLabel, send, tapUrl } from "./tournament-taps.js";

const [sheet, knockout, purchase, sideMoney, latecomer] = ["player", "knockout", "purchase", "side-money", "latecomer"].map(
  (id) => document.getElementById(id),
);
let shown; // the state and the player as the sheet showed them, which is what its taps are about
let takers = [];

export function avatar(player, size = "") {
  const chip = make("span", { className: `avatar ${player.colour} ${size}` });
  chip.dataset.initial = [...player.name][0];
  chip.setAttribute("aria-hidden", "true");
  return chip;
}

const showPart = (name, isShown) => (sheet.querySelector(`[data-for="${name}"]`).hidden = !isShown);
const setText = (selector, text) => (document.querySelector(selector).textContent = text);
const optionFor = (player) => new Option(player.name, JSON.stringify(referenceTo(player)));
const seatUrl = (player) => `${document.getElementById("table").dataset.follow}seats/${player.id}/`;

function fillPayment(form, state, payer) {
  form.reset();
  form.elements.way.value = payer?.paysCash ? "cash" : "tab";
  const payees = state.players.filter((player) => player !== payer);
  form.elements.paid_to.replaceChildren(...payees.map(optionFor));
  form.elements.paid_to.selectedIndex = Math.max(payees.findIndex((player) => player.playerId === state.host), 0);
}

function paymentOf({ elements: { way, paid_to: paidTo } }) {
  return way.value === "paid" ? { way: "paid", paid_to: paidTo.value } : { way: way.value };
}

function takerButton(taker) {
  const button = make("button", { type: "button" }, avatar(taker), make("span", {}, taker.name));
  button.onclick = () => {
    if (!knockout.elements.split.checked) {
      closeSheets();
      return knockOut(shown.player, [taker]);
    }
    takers = takers.includes(taker) ? takers.filter((each) => each !== taker) : [...takers, taker];
    button.setAttribute("aria-pressed", takers.includes(taker));
    knockout.querySelector("[data-for=confirm-split]").disabled = !takers.length;
  };
  return button;
}

function fillKnockout() {
  const { state, player } = shown;
  const others = state.players.filter((other) => other !== player && isIn(other));
  others.sort((a, b) => (b.table === player.table) - (a.table === player.table));
  const isSplit = knockout.elements.split.checked;
  takers = [];
  setText("[data-text=question]", `Who knocked ${player.name} out?`);
  knockout.querySelector("[data-takers]").replaceChildren(...others.map(takerButton));
  knockout.querySelector("[data-for=confirm-split]").disabled = true;
  showPart("out", isIn(player) && others.length && !state.isOver);
  showPart("split", others.length > 1);
  showPart("confirm-split", isSplit);
  showPart("unnoted", !state.bounty && !isSplit);
}

function summaryOf(state, player) {
  if (!player.entries) return "Not in yet";
  const seat = isIn(player) && player.table ? `${state.tables[player.table]}, seat ${player.seat}` : "";
  return [`In for ${formatMoney(state, player.paid)}`, player.out ? player.place || "Out" : seat].filter(Boolean).join(" · ");
}

export function openPlayer(reference) {
  const state = currentState();
  const player = findPlayer(state, reference);
  shown = { state, player };
  const title = document.getElementById("player-title");
  title.textContent = player.name;
  title.nextElementSibling.textContent = summaryOf(state, player);
  sheet.querySelector(".avatar.xl")?.remove();
  title.parentElement.before(avatar(player, "xl"));

  knockout.reset();
  fillKnockout();
  fillPayment(purchase, state, player);
  const buttons = [...purchase.querySelectorAll("button")];
  for (const button of buttons) {
    button.hidden = !mayBuy(state, player, button.value);
    button.textContent = purchaseLabel(state, player, button.value);
  }
  showPart("purchase", buttons.some((button) => !button.hidden));

  setText("[data-for=usual] b", player.paysCash ? "Switch to the tab" : "Switch to cash");
  setText("[data-for=usual] small", "For the one-tap buttons, from now on");
  setText("[data-for=refund] small", `${player.name} gets ${formatMoney(state, player.paid)} back`);
  for (const link of sheet.querySelectorAll("[data-href]")) {
    link.href = link.dataset.href.replace("PLAYER", player.playerId).replace("SEAT", player.id);
  }
  for (const name of ["usual", "history", "guest", "link"]) showPart(name, player.id);
  showPart("side", state.players.length > 1);
  showPart("refund", player.entries);
  showPart("leave", player.id && !player.entries);
  openSheet("player");
}

function openSideMoney({ state, player }) {
  sideMoney.reset();
  setText("[data-text=loan]", `${player.name} lends`);
  setText("[data-text=bet]", `${player.name} loses a bet`);
  const others = state.players.filter((other) => other !== player);
  sideMoney.elements.other.replaceChildren(new Option("Choose…", ""), ...others.map(optionFor));
  openSheet("side");
}

const effectOn = (player, kind) => ({ kind, players: [referenceTo(player)] });
const ACTIONS = {
  everyone: () => buyEveryoneIn(currentState()),
  side: openSideMoney,
  leave: ({ player }) => send(`${player.name} is not playing`, {}, effectOn(player, "leave"), `${seatUrl(player)}leave/`),
  refund: ({ player }) =>
    send(`${player.name} is refunded`, { do: "refund", seat: JSON.stringify(referenceTo(player)) }, effectOn(player, "refund")),
  usual: ({ player }) => {
    const words = player.paysCash ? `${player.name} switches to the tab` : `${player.name} switches to cash`;
    send(words, { pays_cash: !player.paysCash }, effectOn(player, "usual"), seatUrl(player));
  },
};

function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    closeSheets();
    act(event.submitter);
  });
}

function addLatecomer() {
  const state = currentState();
  const name = latecomer.elements.who.value.trim();
  const player = findPlayer(state, name) ?? { name, entries: 0, rebuys: 0 };
  if (isIn(player)) return showError(`${player.name} is already in.`);
  buy(state, player, "enter", paymentOf(latecomer));
}

function logSideMoney() {
  const { player } = shown;
  const fields = { ...Object.fromEntries(new FormData(sideMoney)), seat: JSON.stringify(referenceTo(player)) };
  const other = sideMoney.elements.other.selectedOptions[0].text;
  const words = { loan: `${player.name} lends ${other} ${fields.amount}`, bet: `${player.name} loses ${fields.amount} to ${other}` };
  send(words[fields.do], fields);
}

if (tapUrl) {
  knockout.elements.split.addEventListener("change", fillKnockout);
  onSubmit(knockout, (button) => knockOut(shown.player, button.name === "unnoted" ? [] : takers));
  onSubmit(purchase, (button) => buy(shown.state, shown.player, button.value, paymentOf(purchase)));
  onSubmit(sideMoney, logSideMoney);
  onSubmit(latecomer, addLatecomer);
  document.getElementById("add-player").addEventListener("sheet-opening", () => {
    const state = currentState();
    fillPayment(latecomer, state, null);
    latecomer.querySelector(".primary").textContent = purchaseLabel(state, { entries: 0 }, "enter");
  });
  document.addEventListener("click", ({ target }) => {
    const action = ACTIONS[target.closest("[data-action]")?.dataset.action];
    if (!action) return;
    closeSheets();
    action(shown);
  });
}
