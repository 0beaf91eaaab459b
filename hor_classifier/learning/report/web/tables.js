// The tables: recordings at the reader's threshold, the account of training, and every figure.

import { byId, fill, html, whole } from "dom";
import { openRecording } from "playback";
import { state, threshold, update, watch } from "state";
import { SCORES, scoreNames, scoreText } from "summary";
import { report } from "unpack";

// Each cell names its column, so that on a phone a wide row can be set as a block.
function table({ title, rows: [header, ...rows] }) {
  const cells = (row) => row.map((cell, i) => html("td", { "data-column": header[i] }, cell));
  return html(
    "div",
    { class: "card" },
    html("h3", {}, title),
    html(
      "table",
      { class: header.length > 3 ? "figures wide" : "figures" },
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          header.map((cell) => html("th", {}, cell)),
        ),
      ),
      html(
        "tbody",
        {},
        rows.map((row) => html("tr", {}, cells(row))),
      ),
    ),
  );
}

const tables = (sections) => html("div", { class: "tables" }, sections.map(table));

function recordingLink(index) {
  const open = () => {
    openRecording(index);
    byId("player").scrollIntoView({ block: "nearest" });
  };
  return html("button", { class: "link", onclick: open }, report.recordings[index].name);
}

function drawRecordings() {
  const { models, recordings } = report;
  const rows = recordings.flatMap((_, index) =>
    models.map(({ name, byRecording }, model) => [
      [recordingLink(index), models.length > 1 && html("small", { class: `model-${model}` }, name)],
      whole(byRecording[index].toFind),
      ...scoreNames.map((score) => scoreText(byRecording[index], score)),
    ]),
  );
  const header = ["", "to find", ...scoreNames.map((name) => SCORES[name][0])];
  const title = `Each recording, at threshold ${threshold()}`;
  fill(byId("recordings"), tables([{ title, rows: [header, ...rows] }]));
}

function drawFigures() {
  const chosen = report.thresholds[report.threshold];
  const heading = html("h2", {}, `All figures, at threshold ${chosen}`);
  const match = `A hit is a report within ${report.lengths.match} m of a label.`;
  const note = report.models[state.model].byRecording.length > 0 && html("p", {}, match);
  fill(byId("figures"), heading, note, tables(report.tables[state.model]));
}

function startModelChoice() {
  const buttons = report.models.map(({ name }, model) =>
    html("button", { class: `model-${model}`, onclick: () => update({ model }) }, name),
  );
  fill(byId("model-choice"), html("h2", {}, "Details of"), buttons);
  watch(["model"], () => buttons.forEach((it, model) => (it.ariaPressed = model === state.model)));
}

export function startTables() {
  const { training, comparison } = report;
  if (report.recordings.length > 1) watch(["threshold"], drawRecordings);
  fill(
    byId("training"),
    training && [
      html("h2", {}, "Training"),
      html("p", {}, training.method),
      tables(training.tables),
    ],
    comparison?.length > 0 && [html("h2", {}, "Side by side"), tables(comparison)],
  );
  if (report.models.length > 1) startModelChoice();
  if (report.tables) watch(["model"], drawFigures);
}
