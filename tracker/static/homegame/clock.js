// The tournament clock. It counts by the server's time, which every poll brings, so this device's clock may be wrong.

import { ring } from "./clock-alarm.js";

const OFFSET_KEY = "homegame.clock-offset"; // the server's time less Date.now(), as last measured
const LATEST_ANSWER_MS = 3000;
let skew = -Infinity; // the server's time less performance.now()
let clock, shownLevel;

const serverNow = () => performance.now() + skew;

/** Every answer is a little late, so a time that is only slightly behind our estimate is ignored. */
function synchronise(now) {
  if (!now) return;
  const measured = now - performance.now();
  if (measured > skew || measured < skew - LATEST_ANSWER_MS) skew = measured;
  localStorage.setItem(OFFSET_KEY, serverNow() - Date.now());
}

/** With no network, a stored page holds an old time, and performance.now() may have stopped while the device slept. */
function catchUp() {
  const offset = localStorage.getItem(OFFSET_KEY);
  if (offset !== null) skew = Math.max(skew, Date.now() + Number(offset) - performance.now());
}

function read() {
  clock = JSON.parse(document.getElementById("clock-data").textContent);
  skew = Math.max(skew, clock.now - performance.now());
}

function show() {
  let { level, left } = clock;
  if (clock.running) left -= serverNow() - clock.now;
  while (left <= 0 && level + 1 < clock.faces.length) left += clock.faces[++level].length;
  const seconds = Math.ceil(Math.max(left, 0) / 1000);
  const face = { ...clock.faces[level], time: `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}` };
  for (const element of document.querySelectorAll("[data-face]")) {
    if (element.textContent !== face[element.dataset.face]) element.textContent = face[element.dataset.face];
  }
  // Deleting a played level changes the live one's index, but not its blinds.
  const key = `${face.blinds} ${face.ante}`;
  if (shownLevel && key !== shownLevel) ring();
  // What is on sale may have changed with the level, so have the next poll fetch the page.
  if (level !== clock.level) document.querySelector("[data-follow]").dataset.version = 0;
  shownLevel = key;
}

document.addEventListener("server-time", ({ detail }) => synchronise(detail));
document.addEventListener("visibilitychange", catchUp);
document.addEventListener("refreshed", () => {
  read();
  show();
});
read();
catchUp();
setInterval(show, 200);
