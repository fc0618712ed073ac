// Helpers for drawing from the page's <template>s.

import { AmountError } from "./amounts.js";

export const byId = (id) => document.getElementById(id);
export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Leaves text that has not changed alone, so that a screen reader does not announce it again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const tone = (amount) => (amount > 0 ? "up" : amount < 0 ? "down" : "even");

export function drawAvatar(avatar, seat, extraClass = "") {
  avatar.className = `avatar ${seat.colour} ${extraClass}`;
  avatar.dataset.initial = [...seat.name][0];
}

/** Makes `list` hold one element for each item. An item keeps its element, and so its focus, as long as its `key`. */
export function drawList(list, items, create, draw) {
  const old = new Map([...list.children].map((element) => [element.dataset.key, element]));
  const wanted = items.map((item) => old.get(item.key) ?? create(item));
  for (const element of old.values()) if (!wanted.includes(element)) element.remove();
  wanted.forEach((element, place) => {
    element.dataset.key = items[place].key;
    if (list.children[place] !== element) list.insertBefore(element, list.children[place] ?? null);
    draw(element, items[place]);
  });
}

/** `options` are pairs of a value and a label. */
export function drawSwitch(group, name, options, chosen) {
  const labels = options.map(([value, text]) => {
    const label = fromTemplate("switch-option");
    Object.assign(label.firstElementChild, { name, value, checked: value === chosen });
    label.lastElementChild.textContent = text;
    return label;
  });
  group.replaceChildren(...labels);
}

/** Shows an error under a field, or with no message clears it. */
export function markField(field, message = "") {
  const line = byId(field.getAttribute("aria-describedby"));
  line.hidden = !message;
  line.textContent = message;
  if (!message) return field.removeAttribute("aria-invalid");
  field.setAttribute("aria-invalid", "true");
  field.focus();
}

/** The result of `read` as {value}, or as {error} if what was typed is no good. */
export function attempt(read) {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof AmountError) return { error: error.message };
    throw error;
  }
}
