// A card picker for the text fields that take cards. The field stays the one source of what is sent.

import { make } from "./dom.js";

const dialog = document.getElementById("picker");
const deck = new Map([...dialog.querySelectorAll(".card")].map((button) => [button.value, button]));
const SUITS = { "♠": "s", "♥": "h", "♦": "d", "♣": "c" };
const CARD = /(10|[2-9tjqka])\s*([shdc♠♥♦♣])/gi;
let opener;

const fieldOf = (button) => document.getElementById(button.dataset.pick);

function cardsIn(text) {
  return [...text.replace(/aces?/gi, "").matchAll(CARD)].map(
    ([, rank, suit]) => rank.replace("10", "T").toUpperCase() + (SUITS[suit] ?? suit.toLowerCase()),
  );
}

function showCards() {
  for (const button of document.querySelectorAll("[data-pick]")) {
    const cards = cardsIn(fieldOf(button).value).map((card) => deck.get(card));
    const faces = cards.map(({ className, innerHTML }) => make("span", { className, innerHTML }));
    button.replaceChildren(cards.length ? make("span", { className: "cards" }, ...faces) : "Pick");
  }
}

function showDeck() {
  const field = fieldOf(opener);
  const isBoard = (each) => each.name.endsWith("board");
  const others = [...document.querySelectorAll("[data-cards]")].filter(
    (other) => other !== field && !(isBoard(other) && isBoard(field)), // a second run shares cards with the first
  );
  const taken = cardsIn([document.querySelector("[data-taken]")?.dataset.taken, ...others.map((each) => each.value)].join());
  const mine = cardsIn(field.value);
  for (const [card, button] of deck) {
    button.setAttribute("aria-pressed", mine.includes(card));
    button.disabled = taken.includes(card) && !mine.includes(card);
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-pick]")) return;
  opener = target.closest("[data-pick]");
  document.getElementById("picker-title").textContent = fieldOf(opener).labels[0].textContent;
  showDeck();
  dialog.showModal();
});

dialog.addEventListener("click", ({ target }) => {
  const card = target.closest(".card")?.value;
  const field = fieldOf(opener);
  if (target.matches("[data-done]") || !field) return dialog.close();
  if (!card) return;
  const before = cardsIn(field.value);
  const after = before.includes(card) ? before.filter((other) => other !== card) : [...before, card];
  field.value = after.join(" ");
  showCards();
  showDeck();
  if (after.length && after.length === Number(field.dataset.cards)) {
    dialog.close();
    if ("send" in opener.dataset) field.form.requestSubmit();
  }
});

for (const event of ["input", "refreshed"]) document.addEventListener(event, showCards);
showCards();
document.querySelector(".games [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
