// The charts of scores. A dot or a rule on each follows the reader's threshold.

import { chartCard } from "chart";
import { byId, fill, html } from "dom";
import { state, threshold, watch } from "state";
import { report } from "unpack";

const unit = (label) => ({ from: 0, to: 1, label });
const highest = (...series) => Math.max(...series.flatMap((values) => [...values])) * 1.05 || 1;
const diagonal = ({ line }) => line([0, 1], [0, 1], "guide");
const isPaired = report.models.length > 1;

// Each model has a colour. Its people are a full line, and its segments a dashed one.
const levels = report.models.flatMap(({ name, levels }, model) =>
  levels.map((level, depth) => ({
    ...level,
    depth,
    style: `series-${model} ${depth ? "dashed" : ""}`,
    key: isPaired ? `${name}, ${level.name}` : level.name,
  })),
);
const mainLevels = levels.filter(({ depth }) => !depth);

// `series` are {key, style, values}, with a value for each threshold.
function againstThreshold(title, caption, series, top) {
  const { card, plot } = chartCard(
    title,
    caption,
    series.map(({ key, style }) => [key, style]),
  );
  const draw = () =>
    plot(unit("threshold"), { from: 0, to: top }, ({ line, dot }) => [
      line([threshold(), threshold()], [0, top], "guide"),
      series.map(({ values, style }) => [
        line(report.thresholds, values, style),
        dot(threshold(), values[state.threshold], style),
      ]),
    ]);
  return series.length > 0 && { card, draw };
}

function countChart(name, title, caption) {
  const series = mainLevels.filter((it) => it[name]).map((it) => ({ ...it, values: it[name] }));
  return againstThreshold(title, caption, series, highest(...series.map(({ values }) => values)));
}

function scoreChart() {
  const parts = isPaired ? { f1: "" } : { f1: "", precision: "dashed", recall: "dotted" };
  const series = mainLevels.flatMap((level) =>
    Object.entries(level.f1 ? parts : {}).map(([name, dash]) => ({
      key: isPaired ? level.key : name.replace("f1", "F1"),
      style: `${level.style} ${dash}`,
      values: level[name],
    })),
  );
  const caption = "A lower threshold misses fewer; a higher one raises fewer false alarms.";
  return againstThreshold(isPaired ? "F1 by threshold" : "Scores by threshold", caption, series, 1);
}

function levelChart(name, title, caption, [xLabel, yLabel], marks) {
  const shown = levels.filter((level) => level[name]);
  const { card, plot } = chartCard(
    title,
    caption,
    shown.map(({ key, style }) => [key, style]),
  );
  const draw = () =>
    plot(unit(xLabel), unit(yLabel), (tools) => [
      name !== "precisionRecall" && diagonal(tools),
      shown.map((level) => [
        tools.line(level[name].x, level[name].y, level.style),
        marks(tools, level),
      ]),
    ]);
  return shown.length > 0 && { card, draw };
}

const dotAt = (x, y) => (tools, level) =>
  tools.dot(level[x][state.threshold], level[y][state.threshold], level.style);

const bubbles = ({ dot }, { reliability: { x, y, share }, style }) =>
  Array.from(x, (_, i) => dot(x[i], y[i], style, 2 + 6 * Math.sqrt(share[i])));

function learningChart({ title, rows, seen, unseen }) {
  const series = [
    ["unseen examples", "series-0", unseen],
    ["fitted examples", "series-0 dashed", seen],
  ];
  const caption =
    "A wide gap is overfitting. While the unseen loss still falls, more data will help.";
  const { card, plot } = chartCard(title, caption, series);
  const xAxis = {
    from: rows[0] / 1.2,
    to: rows.at(-1) * 1.2,
    isLog: true,
    label: "examples fitted",
  };
  const draw = () =>
    plot(xAxis, { from: 0, to: highest(seen, unseen), label: "log loss" }, ({ line, dot }) =>
      series.map(([, style, losses]) => [
        line(rows, losses, style),
        Array.from(rows, (count, i) => dot(count, losses[i], style, 3)),
      ]),
    );
  return { card, draw };
}

export function startCurves() {
  const [rare, bold] = [
    "Flatters a model where the positive class is rare.",
    "Above the diagonal the model is too timid; below it, too bold.",
  ];
  const charts = [
    scoreChart(),
    countChart("alarmsPerScan", "False alarms a scan", "Reports with no labelled person near."),
    countChart("mean", "People a scan", "Where this is flat, the threshold hardly matters."),
    countChart("tracks", "Tracks", "Those that reach the threshold at some time."),
    levelChart(
      "precisionRecall",
      "Precision and recall",
      "The dot is at your threshold.",
      ["recall", "precision"],
      dotAt("recall", "precision"),
    ),
    levelChart("roc", "ROC", rare, ["false positive rate", "recall"], dotAt("falseRate", "recall")),
    levelChart(
      "reliability",
      "Reliability",
      bold,
      ["probability given", "share that was right"],
      bubbles,
    ),
    report.training?.curve.rows.length > 0 && learningChart(report.training.curve),
  ].filter(Boolean);
  const cards = html(
    "div",
    { class: "charts" },
    charts.map(({ card }) => card),
  );
  fill(byId("curves"), charts.length > 0 && [html("h2", {}, "Which threshold?"), cards]);
  watch(["threshold"], () => charts.forEach(({ draw }) => draw()));
}
