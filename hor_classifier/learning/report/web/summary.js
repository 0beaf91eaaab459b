// The top of the page: what was run on what, the threshold, and the scores that follow it.

import { brief, byId, counted, fill, fixed, html, least, sum, whole } from "dom";
import { state, threshold, update, watch } from "state";
import { report } from "unpack";

const share = (value) => fixed(value, 3);

// Name: title, and how to word a value.
export const SCORES = {
  f1: ["F1", share],
  precision: ["precision", share],
  recall: ["recall", share],
  alarms: ["false alarms", whole],
  alarmsPerScan: ["false alarms a scan", share],
  averagePrecision: ["average precision", share],
  tracks: ["tracks", whole],
  most: ["people at once, at most", whole],
  mean: ["people a scan", (value) => fixed(value, 2)],
  occupied: ["of scans have someone", (value) => `${fixed(100 * value, 0)}%`],
};

// With nobody to find, the count of false alarms is nearly all that there is to show.
const [main] = report.models[0].levels;
export const scoreNames = Object.keys(SCORES).filter(
  (it) => it in main && !(it === "alarms" && main.f1),
);

// A score at the reader's threshold. Some do not depend on it, and some are undefined.
const valueOf = (level, name) => (level[name]?.length ? level[name][state.threshold] : level[name]);
export const scoreText = (level, name) => SCORES[name][1](valueOf(level, name));

function about() {
  const { models, recordings, verdict, note, warnings = [] } = report;
  const facts = models.map(({ name, about, prior, isOwnPrior }, model) =>
    html(
      "span",
      {},
      html("b", models.length > 1 ? { class: `model-${model}` } : {}, name),
      `: ${about}, prior ${brief(prior)}${isOwnPrior ? "" : " (given)"}`,
    ),
  );
  const total = (name) => sum(recordings.map((recording) => recording[name]));
  const held = sum(recordings.map(({ index }) => index.length));
  const seconds = total("duration");
  const time = seconds < 120 ? `${whole(seconds)} s` : `${whole(seconds / 60)} min`;
  const extent = `${counted(total("scans"), "scan")} in ${time}`;
  const sampled = `; the player holds ${whole(held)}: an even sample, and those around each event`;
  if (held) facts.push(html("span", {}, extent, held < total("scans") && sampled));
  if (!report.isLabelled) facts.push(html("span", {}, "No labels, so no scores"));
  const notices = new Set(recordings.flatMap((recording) => recording.notices));
  return [
    html("p", { class: "facts" }, facts),
    verdict && html("p", { class: "notice verdict" }, verdict),
    [note, ...warnings, ...notices].map((text) => text && html("p", { class: "notice" }, text)),
  ];
}

// From the worst recording to the best, which a pooled score would hide.
function spread(name) {
  return report.models.map(({ byRecording }, model) => {
    const values = byRecording.map((level) => valueOf(level, name)).filter(Number.isFinite);
    const [low, high] = [Math.min(...values), Math.max(...values)].map((it) => brief(it));
    const letter = report.models.length > 1 ? { class: `model-${model}` } : {};
    return values.length > 1 && html("small", letter, `${low} to ${high} by bag`);
  });
}

function tiles() {
  const levels = report.models.map(({ levels }) => levels[0]);
  return scoreNames.map((name) => {
    const style = (model) => (levels.length > 1 ? { class: `model-${model}` } : {});
    const values = levels.map((level, model) => html("b", style(model), scoreText(level, name)));
    const attributes = { class: "card", "data-score": name, title: `Of ${levels[0].name}` };
    return html("div", attributes, html("div", {}, values), SCORES[name][0], spread(name));
  });
}

function suggestions() {
  const { f1 } = main;
  const best = f1 && least(f1.keys(), (at) => -f1[at] + 1e-9 * Math.abs(at - report.threshold));
  const button = (words, at) =>
    html("button", { class: "link", onclick: () => update({ threshold: at }) }, words);
  return [
    f1 && button(`best F1 at ${report.thresholds[best]}`, best),
    button("reset", report.threshold),
  ];
}

export function startSummary() {
  const slider = byId("threshold");
  slider.max = report.thresholds.length - 1;
  slider.title = "Give it as --min-probability, or as the node's min_probability";
  slider.oninput = () => update({ threshold: slider.valueAsNumber });
  fill(byId("about"), about());
  fill(byId("suggestions"), suggestions());
  watch(["threshold"], () => {
    slider.value = state.threshold;
    slider.ariaValueText = byId("threshold-value").value = threshold();
    fill(byId("tiles"), tiles());
  });
}
