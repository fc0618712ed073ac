// Updates part of the page in place, so that focus, scroll position, open sheets and half-typed text all stay.

import { isEdited, make, showFirstError } from "./dom.js";
import { discardDraft } from "./drafts.js";
import { showStatus } from "./status.js";

// htmx keeps listening to an element that has lost its attribute, so such an element is replaced.
const IDENTITY = ["id", "hx-get", "hx-post"];
const isSameNode = (a, b) =>
  a.nodeName === b.nodeName && IDENTITY.every((name) => a.getAttribute?.(name) === b.getAttribute?.(name));
const isAddedByScript = (node) => node.matches?.("[data-refusal], [data-draft-notice]");

function morph(old, fresh, sent) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const isOtherForm = old.matches("form") && old !== sent;
  if (isOtherForm && (old.hasAttribute("aria-busy") || old.querySelector("[aria-invalid]"))) return;
  // Once someone is filling in a form, it keeps the hidden values that say what they were shown.
  if (isOtherForm && old.hasAttribute("data-keeps-seen") && [...old.querySelectorAll("*")].some(isEdited)) return;
  const isField = old.matches("input, textarea, select");
  const wasSent = sent && (old.form === sent || sent.contains(old));
  const source = isField && !wasSent && isEdited(old) ? old : fresh;
  const state = isField && { value: source.value, ...(old.matches("input") && { checked: source.checked }) };
  if (old.matches("dialog[open]") || (old.matches("details[open]") && !old.contains(sent))) fresh.setAttribute("open", "");
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.matches("template")) old.innerHTML = fresh.innerHTML;
  else morphChildren(old, fresh, sent);
  if (isField && old.type !== "file") Object.assign(old, state);
}

function morphChildren(parent, fresh, sent) {
  const wanted = [...fresh.childNodes];
  const spare = [...parent.childNodes].filter((node) => !isAddedByScript(node));
  const kept = wanted.map((node) => {
    const place = spare.findIndex((old) => isSameNode(old, node));
    return place < 0 ? node : spare.splice(place, 1)[0];
  });
  for (const node of spare) node.remove();
  // Moving a node takes its focus away, so whichever holds the focus stays, and the others move round it.
  let next = parent.firstChild;
  kept.forEach((node, place) => {
    while (next && isAddedByScript(next)) next = next.nextSibling;
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (node !== wanted[place]) morph(node, wanted[place], sent);
  });
}

/**
 * Apply the server's HTML to the children of `target`. `sent` is the form that it answers, if any.
 *
 * Two kinds of top-level <template> go elsewhere: [data-status] to the status line, and [data-into="id"] to the
 * children of that element. An answer that a later one has overtaken gives only its status.
 */
export function refresh(target, html, version, sent = null) {
  const { content } = make("template", { innerHTML: html });
  const extras = [...content.children].filter((child) => child.matches("template:is([data-status], [data-into])"));
  for (const extra of extras) extra.remove();
  const status = extras.find((extra) => extra.hasAttribute("data-status"));
  const refused = content.querySelector("[aria-invalid], ul.notice.error") || status?.content.querySelector(".error");
  if (sent && !refused) {
    discardDraft(sent);
    if (!sent.hasAttribute("data-stays-open")) sent.closest("dialog")?.close();
  }
  if (!version || Number(version) >= Number(target.dataset.version ?? 0)) {
    if (version) target.dataset.version = version;
    // A refusal that is not shown beside a field leaves the form as it was typed.
    const answered = status?.content.querySelector(".error") ? null : sent;
    const parts = extras.map((extra) => [document.getElementById(extra.dataset.into), extra.content]);
    for (const [element, children] of [[target, content], ...parts].filter(([element]) => element)) {
      morphChildren(element, children, answered);
      htmx.process(element);
    }
    target.dispatchEvent(new Event("refreshed", { bubbles: true }));
  }
  if (status) showStatus(status.content);
  else if (sent) showStatus();
  if (sent) showFirstError(sent);
}
