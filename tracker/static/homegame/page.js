// Loaded by every page: the shared behaviour, and small helps that a page asks for with a data attribute.

import "./posted-page.js";
import "./live.js";
import { make, showFirstError } from "./dom.js";
import { restoreDrafts } from "./drafts.js";
import { openSheetThatNeedsAttention } from "./sheets.js";

function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  if (button.hasAttribute("data-share") && navigator.share) return navigator.share({ text: field.value }).catch(() => {});
  // Plain HTTP on a home network has no clipboard API, and only a field that is on the page can be selected.
  const scratch = make("textarea", { value: field.value, readOnly: true, className: "visually-hidden" });
  button.after(scratch);
  scratch.select();
  scratch.setSelectionRange(0, scratch.value.length);
  const copied = document.execCommand("copy");
  scratch.remove();
  button.focus();
  if (!copied) {
    field.hidden = false;
    field.closest("details")?.setAttribute("open", "");
    field.select();
  }
  button.lastElementChild.textContent = copied ? "Copied" : "Selected: now copy it";
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
  if (target.closest("[data-print]")) print();
});

for (const select of document.querySelectorAll("[data-local-zone]")) {
  // A browser may know its zone by an older name, so compare the names as the browser resolves them.
  const resolved = (timeZone) => {
    try {
      return Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
    } catch {
      return null;
    }
  };
  const here = resolved(undefined);
  const zones = [...select.options].map((option) => option.value);
  select.value = zones.find((zone) => zone === here) ?? zones.find((zone) => resolved(zone) === here) ?? select.value;
}

for (const form of document.querySelectorAll("[data-busy]")) {
  form.addEventListener("submit", ({ submitter }) => {
    submitter.textContent = form.dataset.busy;
    submitter.classList.add("working");
  });
}

if (matchMedia("(min-width: 56rem)").matches) {
  for (const details of document.querySelectorAll("[data-open-when-wide]")) details.open = true;
}
// Modules run before this event, so a page's own script hears the input events of a restored draft.
document.addEventListener("DOMContentLoaded", () => {
  restoreDrafts();
  openSheetThatNeedsAttention();
  showFirstError(document);
});
navigator.serviceWorker?.register("/service-worker.js").catch(() => {}); // browsers offer it only over HTTPS
