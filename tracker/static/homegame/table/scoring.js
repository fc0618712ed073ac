// A scorer's buttons on the table itself, and the plus key beside amounts.

import "./count.js";
import "./fund-chips.js";
import "./seating.js";
import { byId, setText } from "./drawing.js";
import { openSeat } from "./seat-sheet.js";
import { send } from "./sending.js";
import { currentTable, onTableChange } from "./state.js";
import { buyEveryoneIn, buyIn } from "./taps.js";

byId("seats").addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const table = currentTable();
  const seat = table.seats.find((each) => each.key === button?.closest(".seat").dataset.key);
  if (!seat) return;
  if (button.matches(".who")) openSeat(seat.key);
  else send(buyIn(table, seat));
});

for (const button of document.querySelectorAll("[data-buy-everyone-in]")) {
  button.addEventListener("click", () => send(buyEveryoneIn(currentTable())));
  onTableChange(({ seats }) => {
    const waiting = seats.filter((seat) => seat.state === "waiting").length;
    button.hidden = waiting < 2;
    setText(button, waiting === seats.length ? "Buy everyone in" : `Buy the other ${waiting} in`);
  });
}

// A phone's number pad has no plus. The key must not take the focus, or the pad would close.
document.addEventListener("mousedown", (event) => event.target.closest("[data-plus]") && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  const within = target.closest("[data-plus]")?.closest(".big-amount, .count-row");
  if (!within) return;
  const field = within.querySelector("input:focus") ?? within.querySelector("input");
  if (/[^+\s]\s*$/.test(field.value)) field.value += "+";
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
