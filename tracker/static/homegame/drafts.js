// What was typed into a form and not sent is still there after another button, another page or a reload.
//
// A draft is kept for each edited field of a POST form, with the value that the server had sent. If the server's value
// has changed since, the draft is dropped. [data-no-draft] on a form or a field opts out.

import { defaultValue, isEdited, make } from "./dom.js";

const PREFIX = `homegame.draft.${document.getElementById("queue")?.dataset.user ?? ""}.`;
const LIFETIME_MS = 6 * 3600 * 1000;

const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const fieldKey = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const serverValue = (field) => (isTick(field) ? field.defaultChecked : defaultValue(field));
const keepsDrafts = (form) => form?.matches("form[method=post]:not([data-no-draft], [data-queue])");
const fieldsOf = (form) =>
  [...form.elements].filter((field) => field.name && field.matches(":not(button, [type=password], [data-no-draft])"));
const storageKey = (form) =>
  `${PREFIX}${location.pathname} ${form.getAttribute("id") ?? form.getAttribute("action") ?? ""}`;

function save(form, sent = false) {
  const fields = fieldsOf(form)
    .filter(isEdited)
    .map((field) => [fieldKey(field), { was: serverValue(field), typed: isTick(field) ? field.checked : field.value }]);
  if (!fields.length) return discardDraft(form);
  sessionStorage.setItem(storageKey(form), JSON.stringify({ at: Date.now(), sent, fields: Object.fromEntries(fields) }));
}

export function discardDraft(form) {
  sessionStorage.removeItem(storageKey(form));
  form.querySelector("[data-draft-notice]")?.remove();
}

function restore(form) {
  const draft = JSON.parse(sessionStorage.getItem(storageKey(form)));
  if (!draft || Date.now() - draft.at > LIFETIME_MS) return;
  const restored = fieldsOf(form).filter((field) => draft.fields[fieldKey(field)]?.was === serverValue(field));
  for (const field of restored) field[isTick(field) ? "checked" : "value"] = draft.fields[fieldKey(field)].typed;
  if (!restored.length) return;
  for (const field of restored) {
    field.closest("details")?.setAttribute("open", "");
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
  const clear = make("button", { type: "reset", className: "button plain" }, "Clear");
  const text = make("span", { className: "grow" }, "What you typed earlier is still here, and is not saved yet.");
  const notice = make("p", { className: "notice row" }, text, clear);
  notice.dataset.draftNotice = "";
  form.prepend(notice);
}

export function restoreDrafts() {
  // A sent form's draft is kept until a page arrives, in case the send fails. The browser's error page runs no script.
  const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  for (const key of Object.keys(sessionStorage).filter((each) => each.startsWith("homegame.draft."))) {
    if (!cameBack && JSON.parse(sessionStorage.getItem(key)).sent) sessionStorage.removeItem(key);
  }
  [...document.forms].filter(keepsDrafts).forEach(restore);
}

document.addEventListener("input", ({ target }) => keepsDrafts(target.form) && save(target.form));
document.addEventListener("reset", ({ target }) => discardDraft(target));
addEventListener("submit", ({ target, defaultPrevented }) => !defaultPrevented && keepsDrafts(target) && save(target, true));
