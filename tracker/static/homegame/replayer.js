// Plays a hand from the frames of tracker/hands/frames.py: by itself, or by the buttons, a swipe or the keys.

import { drawCard } from "./card-keyboard.js";
import { make } from "./dom.js";

const STEP_MS = 1300;
const SPEEDS = [1, 2, 4];
const SWIPE_PX = 40;
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" };
const CARDS_IN_A_ROW = 4;

const replayer = document.getElementById("replayer");
const { frames, wild, boardSize } = JSON.parse(document.getElementById("replay-frames").textContent);
const find = (selector) => replayer.querySelector(selector);
const [said, playButton, speedButton] = ["#said", "[data-go=play]", "[data-go=speed]"].map(find);
const streets = [...replayer.querySelectorAll("[data-step]")];
const last = frames.length - 1;
let step = 0;
let speed = SPEEDS[0];
let timer = null;

function cardElement(card, isFaceUp = true) {
  const element = make("span", { className: "card" });
  element.setAttribute("role", "img");
  if (card === "??" && !isFaceUp) {
    element.classList.add("facedown");
    element.setAttribute("aria-label", "face down");
    return element;
  }
  drawCard(element, card, wild);
  if (!isFaceUp) {
    element.classList.add("private");
    element.setAttribute("aria-label", `${element.getAttribute("aria-label")}, face down`);
  }
  return element;
}

const isReadable = ([card, isFaceUp]) => isFaceUp || card !== "??";

function drawSeat(place, seat, isActor) {
  const cards = seat.cards ?? [];
  place.classList.toggle("folded", Boolean(seat.folded));
  place.classList.toggle("acts", isActor || Boolean(seat.won));
  place.querySelector(".cards").replaceChildren(...cards.map(([card, isFaceUp]) => cardElement(card, isFaceUp)));
  place.querySelector(".held").classList.toggle("readable", cards.some(isReadable));
  const stack = place.querySelector("[data-stack]");
  stack.textContent = seat.allIn ? "All in" : (seat.stack ?? "");
  stack.className = seat.allIn ? "all-in" : "";
  const note = place.querySelector("[data-note]");
  note.textContent = seat.won ?? seat.equity ?? seat.note ?? (seat.folded ? "Folded" : "");
  note.className = seat.won || seat.leads ? "best" : seat.folded ? "visually-hidden" : "";
  place.querySelector(".stake").textContent = seat.bet ?? "";
}

function boardElement(board) {
  const slots = Array.from({ length: Math.max(boardSize - board.length, 0) }, () => make("span", { className: "card slot" }));
  return make("span", { className: "cards" }, ...board.map((card) => cardElement(card)), ...slots);
}

function draw() {
  const frame = frames[step];
  for (const place of replayer.querySelectorAll(".place")) {
    const number = Number(place.dataset.place);
    drawSeat(place, frame.seats[number], number === frame.actor);
  }
  find("[data-pot]").hidden = !frame.pot;
  find("[data-pot] b").textContent = frame.pot;
  find("[data-pots]").textContent = frame.pots.join(" + ");
  find("[data-wild]").textContent = frame.wild;
  find(".boards").replaceChildren(...(frame.boards.length ? frame.boards : [[]]).map(boardElement));
  said.textContent = frame.words;
  const current = streets.filter((street) => Number(street.dataset.step) <= step).pop();
  for (const street of streets) {
    street.classList.toggle("reached", Number(street.dataset.step) <= step);
    street.setAttribute("aria-current", street === current ? "step" : "false");
  }
  current.parentElement.scrollLeft = current.offsetLeft - current.parentElement.clientWidth / 2;
}

function goTo(number) {
  step = Math.min(Math.max(number, 0), last);
  draw();
}

function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(advance, STEP_MS / speed) : null;
  playButton.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
  playButton.firstElementChild.className = isPlaying ? "icon i-pause" : "icon i-play";
  said.setAttribute("aria-live", isPlaying ? "off" : "polite"); // a screen reader could not keep up
}

function advance() {
  if (document.hidden) return;
  goTo(step + 1);
  if (step === last) setPlaying(false);
}

function stopAt(number) {
  setPlaying(false);
  goTo(number);
}

const commands = {
  first: () => stopAt(0),
  back: () => stopAt(step - 1),
  next: () => stopAt(step + 1),
  last: () => stopAt(last),
  play() {
    if (!timer && step === last) goTo(0);
    setPlaying(!timer);
  },
  speed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    speedButton.firstElementChild.textContent = `${speed}×`;
    speedButton.setAttribute("aria-label", `Speed, ${speed}×`);
    setPlaying(Boolean(timer));
  },
};

replayer.addEventListener("click", ({ target }) => {
  const { go, step: first } = target.closest("button")?.dataset ?? {};
  if (go) commands[go]();
  else if (first) stopAt(Number(first));
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isTaken = target.closest("input, textarea, select, dialog") || (key === " " && target.closest("button, summary"));
  if (!KEYS[key] || event.altKey || event.ctrlKey || event.metaKey || isTaken) return;
  event.preventDefault();
  commands[KEYS[key]]();
});

let swipeFrom = 0;
const table = find(".oval-table");
table.addEventListener("pointerdown", ({ clientX }) => (swipeFrom = clientX));
table.addEventListener("pointerup", ({ clientX }) => {
  if (Math.abs(clientX - swipeFrom) > SWIPE_PX) commands[clientX < swipeFrom ? "next" : "back"]();
});

// Every seat has room for the largest hand, so that the table keeps its size from step to step.
const mostCards = Math.max(...frames.flatMap((frame) => frame.seats.map((seat) => seat.cards?.length ?? 0)));
table.classList.toggle("many-cards", mostCards > 2);
table.style.setProperty("--card-rows", Math.ceil(mostCards / CARDS_IN_A_ROW));
// The controls stay in view, above whatever the page keeps in its foot.
replayer.style.setProperty("--foot", `${document.querySelector(".foot").offsetHeight}px`);
draw();
setPlaying(last > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches);
