// The feed, the night's hands and costs, and the deal's sheet. They are fetched once, and then only while in view.

import { timeout } from "../dom.js";
import { refresh } from "../refresh.js";
import { byId } from "./drawing.js";

const table = byId("table");
const content = byId("records-content");
const wide = matchMedia("(min-width: 56rem)");
const sheets = ["feed-sheet", "deal", "limit", "count"].map(byId).filter(Boolean);

async function load() {
  try {
    const answer = await fetch(`${table.dataset.follow}?part=records`, { redirect: "error", signal: timeout(8000) });
    if (answer.ok && answer.headers.get("X-Page") === table.dataset.page) {
      refresh(content, await answer.text(), answer.headers.get("X-Version"));
    }
    byId("records-stale").hidden = answer.ok;
  } catch {
    byId("records-stale").hidden = false;
  }
}

function loadIfInView() {
  if (wide.matches || sheets.some((sheet) => sheet.open)) load();
}

// A desktop has room for them beside the seats.
function place() {
  (wide.matches ? byId("records-column") : byId("feed-sheet").firstElementChild).append(byId("records"));
  load();
}

for (const sheet of sheets) sheet.addEventListener("sheet-opening", load);
table.addEventListener("refreshed", loadIfInView);
document.addEventListener("connection-changed", loadIfInView);
wide.addEventListener("change", place);
place();
