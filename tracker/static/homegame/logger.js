// The logger's card entry, and keeping the player to act in view.
//
// A form with [data-most-cards] collects the keyboard's cards in its `cards` field. If it has a [data-sends-cards]
// button, its last card sends it. Cards that are tapped and not sent stay until the form's [data-step] changes.

import { drawCard, updateKeyboard } from "./card-keyboard.js";
import { make } from "./dom.js";
import { isOnline } from "./offline.js";
import { showStatus } from "./status.js";

const tapped = new Map(); // by the form's id

function cardsOf(form) {
  if (tapped.get(form.id)?.step !== form.dataset.step) tapped.set(form.id, { step: form.dataset.step, cards: [] });
  return tapped.get(form.id).cards;
}

function drawEntry(form) {
  const cards = cardsOf(form);
  const most = Number(form.dataset.mostCards);
  const keyboard = form.querySelector(".keyboard");
  const send = form.querySelector("[data-sends-cards]");
  const slots = Array.from({ length: send ? most : Math.min(most, cards.length + 1) }, (_, place) => {
    if (place >= cards.length) return make("span", { className: place === cards.length ? "card slot next" : "card slot" });
    const face = drawCard(make("span"), cards[place], keyboard.dataset.wild.split(" "));
    face.setAttribute("role", "img");
    return face;
  });
  form.querySelector(".typed").replaceChildren(...slots);
  form.elements.cards.value = cards.join(" ");
  updateKeyboard(keyboard, {}, cards);
  if (!send) return;
  send.hidden = cards.length < most; // it is for trying again, after a refusal or with no signal
  // The key that sends the form writes, so a double tap on it must count once.
  keyboard.toggleAttribute("data-repeats", cards.length < most - 1);
}

document.addEventListener("card", ({ target, detail: card }) => {
  const form = target.closest("form");
  const cards = cardsOf(form);
  if (cards.length >= Number(form.dataset.mostCards)) return;
  cards.push(card);
  drawEntry(form);
  form.querySelector("[data-sends-cards]:not([hidden])")?.click();
});

document.addEventListener("card-undo", ({ target }) => {
  const form = target.closest("form");
  if (form.hasAttribute("aria-busy")) return;
  cardsOf(form).pop();
  drawEntry(form);
});

function scrollToTurn() {
  const foot = document.querySelector(".foot");
  const target = document.querySelector("#felt [aria-current], #result") ?? document.querySelector("#felt .boards");
  if (!target || getComputedStyle(foot).position !== "sticky" || foot.getBoundingClientRect().left > 0) return;
  const { top, bottom } = target.getBoundingClientRect();
  const underFoot = bottom - (innerHeight - foot.offsetHeight) + 8;
  scrollBy(0, Math.min(top - 8, Math.max(underFoot, 0)));
}

let shownStep = null;

function update() {
  document.querySelectorAll("form[data-most-cards]").forEach(drawEntry);
  const { step } = document.getElementById("turn").dataset;
  if (step === shownStep) return;
  // A tap whose answer was lost did arrive, if the hand has moved on, and must not be asked for again.
  if (shownStep) showStatus();
  shownStep = step;
  scrollToTurn();
}

document.addEventListener("refreshed", update);
document.addEventListener("connection-changed", () => (document.getElementById("no-signal").hidden = isOnline()));
update();
