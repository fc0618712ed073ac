// The clock's sound, and the wake lock that keeps its screen on.
//
// A browser takes both away when the page is hidden. They are asked for again when it comes back, and whatever is
// refused is said in [data-clock-notice], as is a lost connection.

import { isOnline } from "./offline.js";

const SOUND_KEY = "homegame.clock-sound"; // stored, so that a reload does not silence the clock unnoticed
const notice = document.querySelector("[data-clock-notice]");
let wantsSound = Boolean(sessionStorage.getItem(SOUND_KEY));
let audio = null;
let wakeLock = null;
let wakeProblem = "";

const isBigClock = Boolean(document.querySelector("[data-stays-awake]"));
const wantsAwake = () => wantsSound || isBigClock;

function show() {
  for (const button of document.querySelectorAll("[data-sound]")) button.setAttribute("aria-pressed", wantsSound);
  const soundProblem = wantsSound && audio?.state !== "running" ? "The sound has stopped. Tap anywhere to bring it back." : "";
  const signalProblem = isBigClock && !isOnline() ? "No signal, so a pause or a knockout will not show here." : "";
  const text = [signalProblem, soundProblem, wantsAwake() ? wakeProblem : ""].filter(Boolean).join(" ");
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = !text;
}

export function ring() {
  if (!wantsSound || audio?.state !== "running") return;
  for (const [place, frequency] of [660, 880, 1320].entries()) {
    const [tone, gain, at] = [new OscillatorNode(audio, { frequency }), new GainNode(audio), audio.currentTime + place / 4];
    gain.gain.setValueAtTime(0.4, at).exponentialRampToValueAtTime(0.001, at + 1);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 1);
  }
}

/** A browser may leave this pending until the next tap. */
async function resumeSound() {
  if (!wantsSound) return;
  if (!audio || audio.state === "closed") audio = Object.assign(new AudioContext(), { onstatechange: show });
  await audio.resume().catch(() => {});
  show();
}

async function keepAwake() {
  if (!wantsAwake()) {
    wakeLock?.release();
  } else if (!navigator.wakeLock) {
    wakeProblem = isSecureContext
      ? "This browser cannot keep the screen on. Turn off its auto-lock."
      : "The screen may go to sleep: only HTTPS can keep it on. Turn off its auto-lock.";
  } else if (!document.hidden && (!wakeLock || wakeLock.released)) {
    wakeLock = await navigator.wakeLock.request("screen").catch(() => null);
    wakeProblem = wakeLock ? "" : "The browser will not keep the screen on, perhaps to save the battery.";
    wakeLock?.addEventListener("release", () => setTimeout(keepAwake, 1000));
  }
  show();
}

function restore() {
  if (document.hidden) return;
  resumeSound();
  keepAwake();
}

function setSound(on) {
  wantsSound = on;
  sessionStorage.setItem(SOUND_KEY, on ? "on" : "");
  resumeSound().then(ring);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-full-screen]")) {
    const page = document.documentElement;
    (page.requestFullscreen ?? page.webkitRequestFullscreen)?.call(page)?.catch(() => {});
    if (!wantsSound) setSound(true);
  } else if (target.closest("[data-sound]")) {
    setSound(!wantsSound || audio?.state !== "running");
  }
  restore();
});
document.addEventListener("visibilitychange", restore);
document.addEventListener("refreshed", show);
document.addEventListener("connection-changed", show);
addEventListener("pageshow", restore);
