// The first fund's total in the header, and the sheet that lists the funds.

import { byId, drawList, fromTemplate, setText } from "./drawing.js";
import { money, onTableChange } from "./state.js";

function drawRow(row, fund) {
  const link = row.firstElementChild;
  const { address } = byId("fund-rows").dataset; // a shared link has none
  if (address) link.href = `${address}${fund.id}/`;
  setText(link.querySelector("b"), fund.name);
  setText(link.querySelector("small"), `Held by ${fund.holder}`);
  setText(link.querySelector(".sum"), money(fund.holds));
}

onTableChange(({ funds = [] }) => {
  const total = byId("fund-total");
  total.hidden = !funds.length;
  if (!funds.length) return;
  setText(total.firstElementChild, funds[0].name);
  setText(total.lastElementChild, money(funds[0].holds));
  const rows = funds.map((fund) => ({ ...fund, key: String(fund.id) }));
  drawList(byId("fund-rows"), rows, () => fromTemplate("fund-row"), drawRow);
});
