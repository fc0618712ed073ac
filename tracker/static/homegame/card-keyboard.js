// The card keyboard (components/hands/keyboard.html), and drawing a card from script.
//
// A key sends a bubbling "card" event whose detail is the card: "Ah", "A?" without a suit, "Jk" or "??". Undo sends
// "card-undo". The keyboard is drawn from three lists in its attributes, each parted by spaces:
//   data-used    cards that are out, whose keys dim
//   data-wild    ranks and cards to tint
//   data-offers  any of: suits, ranks, joker, unknown, short-deck

import { make } from "./dom.js";

const RANK_NAMES = {
  2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine",
  T: "ten", J: "jack", Q: "queen", K: "king", A: "ace",
};
const SUIT_NAMES = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const isWild = (card, wild) => card === "Jk" || wild.includes(card) || wild.includes(card[0]);

/** Fills `element` so that it looks as components/hands/cards.html draws this card. */
export function drawCard(element, card, wild = []) {
  const [rank, suit] = card;
  let kind = suit;
  let face = rank === "T" ? "10" : rank;
  let name = `${RANK_NAMES[rank]} of ${SUIT_NAMES[suit]}`;
  if (card === "Jk") [kind, face, name] = ["joker", "★", "joker"];
  else if (card === "??") [kind, name] = ["unknown", "unknown card"];
  else if (suit === "?") [kind, name] = ["suitless", RANK_NAMES[rank]];
  element.classList.add("card", kind);
  element.classList.toggle("wild", isWild(card, wild));
  element.setAttribute("aria-label", name);
  element.replaceChildren(make("i", {}, face));
  return element;
}

function isSpent(card, used) {
  if (card === "??") return false;
  if (card === "Jk") return used.filter((each) => each === card).length >= 2;
  const ofRank = used.filter((each) => each[0] === card[0] && each !== "Jk");
  return ofRank.length >= 4 || (card[1] !== "?" && ofRank.includes(card));
}

const chosenLayouts = new WeakMap();

/** Call after changing its attributes, or give the new lists. `extraUsed` are cards that are tapped but not sent. */
export function updateKeyboard(keyboard, lists = {}, extraUsed = []) {
  for (const [name, items] of Object.entries(lists)) keyboard.dataset[name] = items.join(" ");
  const [out, wild, offers] = ["used", "wild", "offers"].map((name) => keyboard.dataset[name].split(" "));
  const used = [...out, ...extraUsed];
  const layout = [chosenLayouts.get(keyboard), "suits", "ranks"].find((each) => offers.includes(each));
  for (const part of keyboard.querySelectorAll("[data-layout]")) part.hidden = part.dataset.layout !== layout;
  for (const key of keyboard.querySelectorAll("[data-needs]")) key.hidden = !offers.includes(key.dataset.needs);
  for (const key of keyboard.querySelectorAll(".key[value]")) {
    key.disabled = isSpent(key.value, used) || (offers.includes("short-deck") && "2345".includes(key.value[0]));
    key.classList.toggle("wild", key.value !== "Jk" && isWild(key.value, wild));
  }
}

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".keyboard .key");
  const keyboard = key?.closest(".keyboard");
  if (!key) return;
  if (key.dataset.switches) {
    chosenLayouts.set(keyboard, key.dataset.switches);
    for (const part of keyboard.querySelectorAll("[data-layout]")) part.hidden = part.dataset.layout !== key.dataset.switches;
  } else if (key.hasAttribute("data-undo")) {
    keyboard.dispatchEvent(new CustomEvent("card-undo", { bubbles: true }));
  } else if (key.value) {
    keyboard.dispatchEvent(new CustomEvent("card", { bubbles: true, detail: key.value }));
  }
});

const updateAll = () => document.querySelectorAll(".keyboard").forEach((keyboard) => updateKeyboard(keyboard));
document.addEventListener("refreshed", updateAll, { capture: true });
updateAll();
