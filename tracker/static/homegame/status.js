// The line in the page's foot that says what has just been done, with its Undo, or why it was refused.

import { make } from "./dom.js";

const line = document.getElementById("status");

/** Whatever was there goes, so an old refusal never outlasts the next answer. */
export function showStatus(...content) {
  for (const old of document.querySelectorAll("[data-refusal]")) old.remove();
  line.replaceChildren(...content);
  htmx.process(line);
  const refusal = line.querySelector(".error p");
  const sheet = document.querySelector("dialog[open] > *");
  if (refusal && sheet) {
    // An open sheet hides the foot.
    const notice = make("p", { className: "notice error" }, refusal.textContent);
    notice.setAttribute("role", "alert");
    notice.dataset.refusal = "";
    sheet.firstElementChild.after(notice);
    notice.scrollIntoView({ block: "nearest" });
    line.replaceChildren();
  }
}

export function showError(text) {
  const dismiss = make("button", { type: "button", className: "button plain" }, "OK");
  dismiss.dataset.dismiss = "";
  showStatus(make("div", { className: "status error" }, make("p", {}, text), dismiss));
}

line.addEventListener("click", ({ target }) => {
  if (target.closest("[data-dismiss]")) showStatus();
});
