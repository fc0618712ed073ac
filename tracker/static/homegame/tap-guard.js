// A double tap counts once, for every button and link on the site.
//
// After a tap, the spot that was tapped ignores taps for a moment, whatever is under it by then: the same button, the
// next line of a list, a sheet that has opened, or the next page. A form is also not sent again while it is on its way.
// Controls that write nothing and are meant to be tapped quickly, such as a keyboard, go inside [data-repeats].

const GUARD_MS = 450;
const AFTER_ANSWER_MS = 250;
const RADIUS_PX = 32;
const PAGE_LOAD_MS = 8000;
const STORAGE_KEY = "homegame.tap-guard"; // stored, so that it holds across a page load

let guard = JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? { until: 0 };
let tappedControl = null;

function setGuard(next) {
  guard = next;
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(guard));
}

// Enter and Space make a click with no position. Two of those in a row are treated as one spot.
const spotOf = (click) => (click.detail ? { x: click.clientX, y: click.clientY } : { x: -1000, y: -1000 });

// When the finger came down. A busy phone may get round to the click much later.
const timeOf = (click) => Date.now() - (performance.now() - click.timeStamp);

function isGuarded(time, spot, control) {
  const clockWasSetBack = guard.until - Date.now() > GUARD_MS;
  if (time >= guard.until || clockWasSetBack) return false;
  return (control && control === tappedControl) || Math.hypot(spot.x - guard.x, spot.y - guard.y) < RADIUS_PX;
}

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(click) {
  if (!click.isTrusted) return;
  const control = click.target.closest("button, a[href]");
  const spot = spotOf(click);
  if (isGuarded(timeOf(click), spot, control)) return ignore(click);
  if (!control || control.closest("[data-repeats]")) return;
  tappedControl = control;
  setGuard({ ...spot, until: Date.now() + GUARD_MS });
}

/** Call when an answer has changed the page. On a slow network, the finger may be coming down again just then. */
export function guardAfterAnswer() {
  setGuard({ ...guard, until: Math.max(guard.until, Date.now() + AFTER_ANSWER_MS) });
}

const releaseForm = (form) => form.removeAttribute("aria-busy");

addEventListener("click", onClick, { capture: true });
addEventListener("submit", (event) => event.target.hasAttribute("aria-busy") && ignore(event), { capture: true });

// This runs last, so a form that a script has taken over is left to that script.
addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || form.getAttribute("method") !== "post") return;
  form.setAttribute("aria-busy", "true");
  setTimeout(releaseForm, PAGE_LOAD_MS, form); // the user may have stopped the page from loading
  addEventListener("pagehide", guardAfterAnswer, { once: true });
});

document.addEventListener("htmx:beforeRequest", ({ detail: { xhr, elt, requestConfig } }) => {
  if (requestConfig.verb !== "post" || requestConfig.triggeringEvent?.type !== "submit") return;
  elt.setAttribute("aria-busy", "true");
  xhr.addEventListener("loadend", () => {
    releaseForm(elt);
    guardAfterAnswer();
  });
});

addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach(releaseForm));
