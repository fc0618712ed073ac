// Bottom sheets: [data-opens="id"] opens that <dialog>, and [data-closes], the backdrop, Escape or Back closes it.

const openSheets = () => document.querySelectorAll("dialog.sheet[open]");

export function closeSheets() {
  for (const sheet of openSheets()) sheet.close();
}

export function openSheet(id, opener = null) {
  closeSheets();
  const sheet = document.getElementById(id);
  sheet.dispatchEvent(new CustomEvent("sheet-opening", { bubbles: true, detail: { opener } }));
  sheet.showModal();
  if (!sheet.querySelector("[autofocus]")) sheet.firstElementChild.focus({ preventScroll: true });
  addHistoryEntry();
}

// One extra history entry serves every sheet of the page, so that Back closes a sheet rather than leave the page.
let hasHistoryEntry = Boolean(history.state?.sheet);
let canLeave = null;

function addHistoryEntry() {
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  hasHistoryEntry = true;
}

/** From now on, Back leaves the page only if `check` resolves to true. */
export function guardBack(check) {
  canLeave = check;
  addHistoryEntry();
}

addEventListener("popstate", async ({ state }) => {
  const leftOurEntry = hasHistoryEntry && !state?.sheet;
  hasHistoryEntry = Boolean(state?.sheet);
  if (!leftOurEntry) return;
  const wasForPage = !openSheets().length && !followedAnchor;
  closeSheets();
  if (!canLeave) {
    if (wasForPage) history.back();
    return;
  }
  addHistoryEntry(); // at once, so that a second Back cannot slip past the check
  if (wasForPage && (await canLeave())) history.go(-2);
});

let followedAnchor = false; // a link within the page fires popstate too

document.addEventListener("click", ({ target }) => {
  followedAnchor = Boolean(target.closest("a[href^='#']"));
  const opener = target.closest("[data-opens]");
  if (opener) openSheet(opener.dataset.opens, opener);
  else if (target.closest("[data-closes]") || target.matches("dialog.sheet")) closeSheets();
});

// A form that came back with an error must not stay hidden in its sheet.
export function openSheetThatNeedsAttention() {
  const sheet = document.querySelector("dialog.sheet:is([data-open], :has([aria-invalid], ul.notice.error))");
  if (sheet) openSheet(sheet.id);
}
