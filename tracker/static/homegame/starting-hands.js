// Draws the grid of starting hands from its JSON, whose cells are `DrawnCell` in tracker/stats/templatetags/stats.py.

import { make } from "./dom.js";

const ARROWS = { up: "▲", down: "▼", even: "=" };
const MOST_BESIDE_ARROW = 99; // a longer count does not fit, so the counts get a line of their own
const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

function cellOf({ name, count, link, tone, description }) {
  const label = [name.slice(0, 2), make("i", {}, name.slice(2))];
  if (!count) return make("td", {}, ...label);
  const held = make("small", {}, ARROWS[tone], make("i", {}, compact(count)));
  const anchor = make("a", { href: link }, ...label, " ", held);
  anchor.setAttribute("aria-label", description);
  return make("td", { className: tone }, anchor);
}

function draw() {
  const table = document.getElementById("starting-hands");
  if (!table) return;
  const rows = JSON.parse(document.getElementById("starting-hands-data").textContent);
  table.classList.toggle("long-counts", rows.flat().some(({ count }) => count > MOST_BESIDE_ARROW));
  table.replaceChildren(make("tbody", {}, ...rows.map((cells) => make("tr", {}, ...cells.map(cellOf)))));
}

document.addEventListener("refreshed", draw);
draw();
