// Adding a player, and putting the seats in order.

import { make } from "../dom.js";
import { byId, drawAvatar, drawList, fromTemplate, markField, setText } from "./drawing.js";
import { sendAndClose } from "./sending.js";
import { currentTable, findSeat, onTableChange, sameName } from "./state.js";
import { order, sitDown } from "./taps.js";

const nameField = byId("new-name");

/** As `tidy_name` does on the server. */
function tidyName(text) {
  const visible = text.normalize("NFC").replace(/\s+/g, " ").replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu, "");
  return visible.replace(/ +/g, " ").trim().replace(/^[\u200c\u200d]+|[\u200c\u200d]+$/g, "");
}

function seat(typedName) {
  const table = currentTable();
  const name = tidyName(typedName);
  if (!name) return markField(nameField, "Type a name.");
  const seated = findSeat(table, `name:${name}`);
  if (seated) return markField(nameField, `${seated.name} already has a seat.`);
  const [knownName, colour] = table.absent.find(([each]) => sameName(each, name)) ?? [name, ""];
  if (sendAndClose(sitDown(knownName, colour))) nameField.value = "";
}

function drawAbsent(table) {
  const typed = tidyName(nameField.value).toLowerCase();
  const names = table.absent.map(([name]) => name).filter((name) => !findSeat(table, `name:${name}`));
  const matching = names.filter((name) => name.toLowerCase().includes(typed)).map((key) => ({ key }));
  const create = ({ key }) => make("button", { type: "button", className: "button", onclick: () => seat(key) }, key);
  drawList(byId("absent"), matching, create, () => {});
}

byId("add-player").addEventListener("sheet-opening", () => markField(nameField));
onTableChange(drawAbsent);
nameField.addEventListener("input", () => {
  markField(nameField);
  drawAbsent(currentTable());
});
byId("sit-down").addEventListener("submit", (event) => {
  event.preventDefault();
  seat(nameField.value);
});

const list = byId("order-list");
const rows = () => [...list.children];
let dragged = null;
let wasDragged = false;
let picked = null; // by a tap, to take the place of the next one tapped

function pick(row) {
  picked = row;
  for (const each of rows()) each.lastElementChild.setAttribute("aria-pressed", each === row);
}

/** The other rows are moved round this one, since moving it would take away its focus and end a touch. */
function moveTo(row, place) {
  const others = rows().filter((each) => each !== row);
  if (place < 0 || place > others.length || place === rows().indexOf(row)) return;
  row.before(...others.slice(0, place));
  row.after(...others.slice(place));
  setText(byId("order-said"), `${row.querySelector("b").textContent} is in seat ${place + 1}.`);
}

byId("order").addEventListener("sheet-opening", () => {
  drawList(list, currentTable().seats, () => fromTemplate("order-row"), (row, { id, name, colour }) => {
    row.dataset.id = id;
    drawAvatar(row.querySelector(".avatar"), { name, colour }, "s");
    setText(row.querySelector("b"), name);
    row.lastElementChild.setAttribute("aria-label", `Move ${name}`);
  });
  pick(null);
});

list.addEventListener("pointerdown", ({ target }) => {
  dragged = target.closest("button")?.parentElement;
  wasDragged = false;
  dragged?.classList.add("dragged");
});

addEventListener("pointermove", ({ clientY }) => {
  if (!dragged) return;
  const place = rows().filter((row) => row.getBoundingClientRect().bottom < clientY).length;
  wasDragged ||= place !== rows().indexOf(dragged);
  moveTo(dragged, Math.min(place, rows().length - 1));
  dragged.scrollIntoView({ block: "nearest" });
});

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    dragged?.classList.remove("dragged");
    dragged = null;
  });
}

list.addEventListener("click", ({ target, detail }) => {
  const row = target.closest("button")?.parentElement;
  if (!row || (wasDragged && detail)) return;
  if (picked) moveTo(picked, rows().indexOf(row));
  pick(picked ? null : row);
});

list.addEventListener("keydown", (event) => {
  const row = event.target.parentElement;
  const place = rows().indexOf(row);
  const to = { ArrowUp: place - 1, ArrowDown: place + 1, Home: 0, End: rows().length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  moveTo(row, to);
  row.scrollIntoView({ block: "nearest" });
});

byId("save-order").addEventListener("click", () => sendAndClose(order(rows().map((row) => row.dataset.id))));
