// Draws each [data-chart] from the JSON inside it, which tracker/stats/charts.py describes, and makes its table.

import { make } from "./dom.js";

const DASHES = [[], [7, 3], [2, 3]];
const days = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "2-digit", timeZone: "UTC" });
const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

function formatter({ unit: { currency, digits, locale }, suffix, signed }) {
  const style = currency ? { style: "currency", currency } : { maximumFractionDigits: 1 };
  const signDisplay = signed ? "exceptZero" : "auto";
  const format = new Intl.NumberFormat(locale, { ...style, signDisplay, trailingZeroDisplay: "stripIfInteger" });
  return (amount) => (amount === null ? "–" : format.format(amount / 10 ** digits).replace("-", "−") + suffix);
}

function look(place, ticked) {
  const colours = theme("--series").split(/\s+/);
  const colour = ticked ? colours[place % colours.length] : theme("--line");
  const borderDash = ticked ? DASHES[place % DASHES.length] : [];
  return { ticked, borderColor: colour, backgroundColor: colour, borderDash, borderWidth: ticked ? 2 : 1, order: ticked ? 0 : 1 };
}

function legendFor(chart, dataset, place) {
  const box = make("input", { type: "checkbox", checked: dataset.ticked });
  box.addEventListener("change", () => {
    Object.assign(dataset, look(place, box.checked));
    chart.update();
  });
  const sample = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const line = sample.appendChild(document.createElementNS(sample.namespaceURI, "path"));
  const { borderColor, borderDash } = look(place, true);
  const drawn = { d: "M0 2h24", stroke: borderColor, "stroke-width": 3, "stroke-dasharray": borderDash.join(" ") };
  for (const [name, value] of Object.entries(drawn)) line.setAttribute(name, value);
  return make("label", {}, box, sample, dataset.label);
}

function tableOf({ across, series }, labels, show) {
  const head = make("tr", {}, ...[across, ...series.map(({ name }) => name)].map((text) => make("th", {}, text)));
  const rows = labels.map((label, at) =>
    make("tr", {}, make("th", { scope: "row" }, label), ...series.map(({ values }) => make("td", {}, show(values[at])))),
  );
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows));
}

function draw(within) {
  const canvas = within.querySelector("canvas");
  const spec = JSON.parse(within.querySelector("script").textContent);
  const show = formatter(spec);
  const labels = spec.labels.map((label) => (/^\d{4}-\d\d-\d\d$/.test(label) ? days.format(new Date(label)) : `${label}`));
  const datasets = spec.series.map(({ name, values }, place) => ({
    label: name,
    data: values,
    pointRadius: ({ dataset }) => (dataset.ticked && labels.length < 12 ? 3 : 0),
    ...look(place, place < spec.atFirst),
  }));

  Chart.getChart(canvas)?.destroy();
  Chart.defaults.color = theme("--muted");
  Chart.defaults.font.size = 13;
  Chart.defaults.font.family = getComputedStyle(canvas).fontFamily;
  const chart = new Chart(canvas, {
    type: "line",
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 24 } },
        y: {
          grid: { color: ({ tick }) => theme(tick?.value === 0 ? "--edge" : "--inset") },
          ticks: { callback: show, precision: 0 },
        },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          filter: ({ dataset, raw }) => dataset.ticked && raw !== null,
          itemSort: (a, b) => b.raw - a.raw,
          callbacks: { label: ({ dataset, raw }) => `${dataset.label} ${show(raw)}` },
        },
      },
    },
  });
  const legend = datasets.length > 1 ? chart.data.datasets.map((each, place) => legendFor(chart, each, place)) : [];
  within.querySelector(".legend").replaceChildren(...legend);
  const details = within.querySelector("details");
  details.ontoggle = () => details.lastElementChild.replaceChildren(details.open ? tableOf(spec, labels, show) : "");
  details.ontoggle();
}

const drawAll = () => document.querySelectorAll("[data-chart]").forEach(draw);
document.addEventListener("refreshed", drawAll);
for (const query of ["(prefers-color-scheme: dark)", "print"]) matchMedia(query).addEventListener("change", drawAll);
drawAll();
