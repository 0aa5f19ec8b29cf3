import { writeFileSync } from "node:fs";
import { init } from "echarts";
import { count, figure, findRow } from "./tables.js";

const OURS = "#0b84d9";
const THEIRS = "#9aa3b2";
const LINES = { wasm: OURS, "js-typed": "#e08a00", "js-linked": "#7a5cc7", deepool: "#2f9e6e", bitecs: "#d1495b" };

function render(width, height, option) {
  const chart = init(null, null, { renderer: "svg", ssr: true, width, height });
  chart.setOption({ animation: false, backgroundColor: "#fff", textStyle: { fontFamily: "sans-serif" }, ...option });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}

/** A panel for each engine, with a bar for each contender. */
function frameChart(engines, size) {
  const panels = engines.map((engine) => ({
    engine,
    rows: engine.results.find((result) => result.scene === "frame" && result.size === size)?.rows,
  }));
  if (!panels.every(({ rows }) => rows)) return undefined;
  const order = panels[0].rows.toSorted((a, b) => a.ns - b.ns);
  const slowest = Math.max(...panels.flatMap(({ rows }) => rows.map(({ ns }) => ns)));
  const microseconds = (ns) => (ns * size) / 1000;
  const left = (i) => 190 + i * 230;
  return render(left(panels.length), 100 + order.length * 26, {
    title: [
      {
        text: `One frame of ${count(size)} bullets, in microseconds (shorter is better)`,
        left: 12,
        top: 10,
        textStyle: { fontSize: 15 },
      },
      ...panels.map(({ engine }, i) => ({
        text: engine.version,
        left: left(i) - 5,
        top: 48,
        textStyle: { fontSize: 13 },
      })),
    ],
    grid: panels.map((_, i) => ({ left: left(i), width: 180, top: 76, bottom: 18, outerBoundsMode: "none" })),
    xAxis: panels.map((_, gridIndex) => ({ gridIndex, show: false, max: microseconds(slowest) })),
    yAxis: panels.map((_, gridIndex) => ({
      gridIndex,
      type: "category",
      inverse: true,
      data: order.map(({ label }) => label),
      axisLabel: { show: gridIndex === 0 },
    })),
    series: panels.map(({ engine }, i) => ({
      type: "bar",
      xAxisIndex: i,
      yAxisIndex: i,
      label: { show: true, position: "right", formatter: ({ value }) => figure(value) },
      data: order.map(({ id }) => ({
        value: microseconds(findRow(engine, "frame", size, id).ns),
        itemStyle: { color: id.startsWith("wasm") ? OURS : THEIRS },
      })),
    })),
  });
}

/** The cost of a bullet against their number. */
function scalingChart(engine) {
  const results = engine.results.filter(({ scene }) => scene === "frame");
  if (results.length === 0) return undefined;
  const rows = results[0].rows.filter(({ id }) => id in LINES);
  return render(760, 380, {
    title: {
      text: `Nanoseconds per bullet per frame, ${engine.version}`,
      left: 12,
      top: 10,
      textStyle: { fontSize: 15 },
    },
    legend: { top: 40 },
    grid: { left: 56, right: 40, top: 84, bottom: 50 },
    xAxis: {
      type: "category",
      name: "bullets",
      nameLocation: "middle",
      nameGap: 28,
      data: results.map(({ size }) => count(size)),
    },
    yAxis: { type: "log" },
    series: rows.map(({ id, label }) => ({
      type: "line",
      name: label,
      color: LINES[id],
      data: results.map(({ size }) => findRow(engine, "frame", size, id)?.ns),
    })),
  });
}

export function writeCharts({ engines }, folder) {
  for (const [name, svg] of Object.entries({ frame: frameChart(engines, 10_000), scaling: scalingChart(engines[0]) })) {
    if (svg) writeFileSync(`${folder}/${name}.svg`, svg);
  }
}
