// What a phone stores for the signed-in user: waiting taps, typed counts, and the last state of an open table.

export const user = document.getElementById("queue")?.dataset.user;

const keysWith = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

export const read = (name) => JSON.parse(localStorage.getItem(`homegame.${name}.${user}`));

export function write(name, value) {
  if (value === null) localStorage.removeItem(`homegame.${name}.${user}`);
  else localStorage.setItem(`homegame.${name}.${user}`, JSON.stringify(value));
}

// Waiting taps outlive an upgrade, so they are a stored format. Each has a storage key of its own, so that two tabs
// cannot overwrite each other's.
//
// Version 1: {key, place, at, url, words, fields, refusal?, ask?}, with no version number.
// Version 2 adds {version, effect, sent}.
export const TAP_VERSION = 2;
const TAP_PREFIX = `homegame.tap.${user}.`;

function upgraded(tap) {
  if (!tap.version) return { ...tap, version: TAP_VERSION, effect: null, sent: true };
  if (tap.version <= TAP_VERSION) return tap;
  return { ...tap, ask: null, refusal: "A newer version of Homegame stored it. Reload the page." };
}

export function storedTaps() {
  const taps = keysWith(TAP_PREFIX).map((key) => JSON.parse(localStorage.getItem(key)));
  const present = taps.filter(Boolean); // another tab may have dropped one just now
  return present.map(upgraded).sort((a, b) => a.place - b.place || a.at - b.at);
}

export const saveTap = (tap) => localStorage.setItem(TAP_PREFIX + tap.key, JSON.stringify(tap));
export const dropTap = (tap) => localStorage.removeItem(TAP_PREFIX + tap.key);
export const hasTap = (tap) => localStorage.getItem(TAP_PREFIX + tap.key) !== null;

// A cash table is stored as {state, booked, bookedVersion}: the server's last state, the taps that it has booked
// since, and the club's version after the last of those. It is only a copy, so one in another format is ignored.
const STATE_FORMAT = 1;

export function storedTable(path) {
  const stored = read(`table.${path}`);
  return stored?.state.format === STATE_FORMAT ? stored : null;
}

export const saveTable = (path, state) => write(`table.${path}`, { state, booked: [], bookedVersion: 0 });

/** Any page of the site may send a table's tap, so this cannot be left to the table's own page. */
export function noteBooked(tap, version) {
  const path = tap.url.replace(/taps\/$/, "");
  const stored = storedTable(path);
  if (stored) write(`table.${path}`, { ...stored, booked: [...stored.booked, tap], bookedVersion: version });
}

/** Removes every user's tables from before this time. Waiting taps and typed counts stay: they are in no book yet. */
export function forgetTableStates(before = Infinity) {
  for (const key of keysWith("homegame.table.")) {
    if (JSON.parse(localStorage.getItem(key))?.state?.time < before) localStorage.removeItem(key);
  }
}
