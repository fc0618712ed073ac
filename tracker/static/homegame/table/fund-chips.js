// Logging the chips that have gone from the table to a fund.

import { attempt, byId, drawList, markField, setText } from "./drawing.js";
import { readMoney } from "./limits.js";
import { sendAndClose } from "./sending.js";
import { currentTable, money, onTableChange } from "./state.js";
import { chipsToFund } from "./taps.js";

const form = byId("fund-chips");
const { amount: amountField, fund: fundField } = form.elements;

const chosenFund = (table) => table.funds.find((fund) => String(fund.id) === fundField.value) ?? table.funds[0];

function draw(table) {
  if (!table.funds?.length) return;
  const options = table.funds.map(({ id, name }) => ({ key: String(id), name }));
  drawList(fundField, options, ({ key, name }) => new Option(name, key), () => {});
  fundField.parentElement.hidden = options.length < 2;
  amountField.inputMode = table.money.digits ? "decimal" : "numeric";
  setText(form.querySelector("[data-sign]"), table.money.symbol);
  const { value: amount } = attempt(() => readMoney(table, amountField.value));
  setText(form.querySelector(".primary"), amount ? `Put ${money(amount)} in the fund` : "Put them in the fund");
}

onTableChange(draw);

form.addEventListener("input", () => {
  markField(amountField);
  draw(currentTable());
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const table = currentTable();
  if (!table.funds?.length) return;
  const { value: amount, error } = attempt(() => readMoney(table, amountField.value));
  if (error) return markField(amountField, error);
  const bought = table.seats.reduce((sum, seat) => sum + seat.bought, 0);
  if (amount > bought) return markField(amountField, `Only ${money(bought)} of chips have been bought.`);
  if (!sendAndClose(chipsToFund(chosenFund(table), amount))) return;
  amountField.value = "";
  draw(currentTable());
});
