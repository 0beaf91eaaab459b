// What a model looks at: each feature's density and effect, and the decision boundary.

import { chart, chartCard, legend } from "chart";
import { byId, fill, html, logistic } from "dom";
import { state, threshold, watch } from "state";
import { report } from "unpack";

const axisOf = (values, label) => ({ from: values[0], to: values.at(-1), label });
const titleOf = ({ words, unit }) => (unit && unit !== "share" ? `${words}, ${unit}` : words);
const keysOf = (classes) => classes.map((name, index) => [name, `swatch class-${index}`]);

function drawFeature(holder, { x, y, densities }, reach) {
  const [low, span] = [x[0], x.at(-1) - x[0]];
  const steps = (line, density, index) => {
    const edge = (bin) => low + (span * bin) / density.length;
    const xs = Array.from(density, (_, bin) => [edge(bin), edge(bin + 1)]).flat();
    const ys = Array.from(density, (share) => Array(2).fill(reach * (1.6 * share - 1))).flat();
    return line([low, ...xs, low + span], [-reach, ...ys, -reach], `area class-${index}`);
  };
  const marks = ({ line }) => [
    densities.map((density, index) => steps(line, density, index)).reverse(),
    line(x, y, "effect"),
  ];
  return chart(holder.width, holder.height, axisOf(x), { from: -reach, to: reach }, marks);
}

function boundaryChart({ boundary, features, classes }) {
  const { x, y, logOdds, samples } = boundary;
  const caption =
    "Shaded where the two strongest features reach your threshold, with the others as in " +
    "borderline examples.";
  const { card, plot } = chartCard("Decision boundary", caption, keysOf(classes));
  const [xAxis, yAxis] = [x, y].map((it, i) => axisOf(it, titleOf(features[boundary.features[i]])));
  const around = (values, i) =>
    [values[i - 1], values[i + 1]].map((other) => (values[i] + (other ?? values[i])) / 2);
  const isInside = (value, { from, to }) => value >= from && value <= to;
  const marks = ({ box, dot }) => [
    Array.from(logOdds, (value, cell) => {
      const [[x0, x1], [y0, y1]] = [
        around(x, cell % x.length),
        around(y, Math.floor(cell / x.length)),
      ];
      return logistic(value) >= threshold() && box(x0, y0, x1, y1, "class-0", 0.2);
    }),
    samples
      .map((sample, index) =>
        Array.from(sample.x, (u, i) => [u, sample.y[i]])
          .filter(([u, v]) => isInside(u, xAxis) && isInside(v, yAxis))
          .map(([u, v]) => dot(u, v, `sample class-${index}`, 1.8)),
      )
      .reverse(),
  ];
  return { card, draw: () => plot(xAxis, yAxis, marks) };
}

let boundary = null;

function drawAll() {
  const { explanation } = report.models[state.model];
  boundary = explanation?.boundary && boundaryChart(explanation);
  if (!explanation) return fill(byId("features"));
  const { features, plots, classes } = explanation;
  const holders = plots.map(() => html("div", { class: "holder" }));
  const figures = plots.map(({ feature }, index) => {
    const { name, words } = features[feature];
    const caption = [titleOf(features[feature]), name !== words && html("code", {}, name)];
    return html("figure", {}, html("figcaption", {}, caption), holders[index]);
  });
  const shaded = report.isLabelled ? "each class" : "each class, as the model judged them";
  const about = `Line: the feature's effect on the log-odds of ${classes[0]}. Shaded: its density in ${shaded}. The strongest come first.`;
  const grid = html("div", { class: "features" }, boundary?.card, figures);
  fill(
    byId("features"),
    html("h2", {}, "What the model looks at"),
    html("div", { class: "card" }, html("p", {}, about), legend(keysOf(classes)), grid),
  );
  const reach = 1.1 * Math.max(...plots.flatMap(({ y }) => Array.from(y, Math.abs))) || 1;
  const size = holders[0].getBoundingClientRect();
  plots.forEach((plot, index) => fill(holders[index], drawFeature(size, plot, reach)));
}

export function startFeatures() {
  watch(["model"], drawAll);
  watch(["model", "threshold"], () => boundary?.draw());
}
