// Explains whatever the reader has picked; with nothing picked, lists who is in the scan.

import { byId, counted, fill, html, logistic, sum } from "dom";
import { GLYPHS, icon } from "glyphs";
import { currentScan } from "panes";
import { START, causeOf, personTerms, segmentTerms } from "reasons";
import { distance, findPick, pickOf } from "scan";
import { state, update, watch } from "state";
import { report } from "unpack";

const STRONGEST = 4; // terms listed for, and against, before the others are summed
const SLIGHT = 0.05; // log-odds
const FULL_BAR = 4; // log-odds

const panel = byId("inspector");
let showsAll = false;

const signed = (value) => `${value < -SLIGHT ? "−" : "+"}${Math.abs(value).toFixed(1)}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function termRow({ name, words, value, effect }) {
  const width = `${100 * Math.min(Math.abs(effect) / FULL_BAR, 1)}%`;
  return html(
    "tr",
    { class: effect > 0 ? "for" : "against", style: `--bar: ${width}`, title: name ?? "" },
    html("td", {}, words, value && html("small", {}, value)),
    html("td", {}, signed(effect)),
  );
}

function termTable(allTerms, logOdds) {
  const start = allTerms.find(({ words }) => words === START);
  const terms = allTerms.filter((term) => term !== start);
  const most = showsAll ? terms.length : STRONGEST;
  const inFavour = terms.filter(({ effect }) => effect > SLIGHT).slice(0, most);
  const against = terms
    .filter(({ effect }) => effect < -SLIGHT)
    .reverse()
    .slice(0, most);
  const others = terms.filter((term) => !inFavour.includes(term) && !against.includes(term));
  const row = (words, value, attributes = {}) =>
    html("tr", attributes, html("td", {}, words), html("td", {}, signed(value)));
  const group = (title, members) =>
    members.length > 0 && [html("tr", {}, html("th", { colspan: 2 }, title)), members.map(termRow)];
  return html(
    "table",
    { class: "terms" },
    group("For", inFavour),
    group("Against", against),
    others.length > 0 && row(counted(others.length, "other"), sum(others.map((it) => it.effect))),
    start && row(START, start.effect),
    row("log-odds", logOdds, { class: "total" }),
  );
}

function segmentPart(scan, segment) {
  const probability = logistic(segment.logOdds).toFixed(2);
  return [
    html("h4", {}, `Segment of ${counted(segment.beams.length, "point")}: ${probability}`),
    termTable(segmentTerms(scan, segment), segment.logOdds),
  ];
}

function history({ age, unseen, vx, vy }) {
  const present = unseen
    ? `last seen ${unseen.toFixed(1)} s ago`
    : `${Math.hypot(vx, vy).toFixed(1)} m/s`;
  return `${age.toFixed(1)} s old, ${present}`;
}

function personPart(scan, person) {
  const segments = person.segments.toSorted((a, b) => b.logOdds - a.logOdds);
  return [
    html("h4", {}, `${nameOf(person)}: ${person.probability.toFixed(2)}`),
    person.id >= 0 && html("p", {}, history(person)),
    termTable(personTerms(scan, person), person.logOdds),
    segments.map((segment) => segmentPart(scan, segment)),
  ];
}

function nameOf({ kind, id }) {
  if (kind === "label") return id < 0 ? "Labelled person" : `Labelled person ${id}`;
  return id < 0 ? "Candidate" : `Track ${id}`;
}

const whereIs = ({ x, y }) =>
  `${Math.hypot(x, y).toFixed(1)} m away, at x ${x.toFixed(2)}, y ${y.toFixed(2)}`;

function explain(scan, thing) {
  const why = causeOf(scan, thing);
  const person = thing.kind === "person" ? thing : thing.person;
  const isNear = (segment) => distance(segment, thing) <= report.lengths.person;
  const loose = thing.kind === "segment" ? [thing] : person ? [] : scan.segments.filter(isNear);
  const toggle = () => {
    showsAll = !showsAll;
    draw();
  };
  return [
    html(
      "h3",
      {},
      thing.verdict
        ? [icon(thing.verdict, thing.id), capitalised(GLYPHS[thing.verdict].name)]
        : "Segment",
      modelName(scan.model),
      html("button", { "aria-label": "Close", onclick: () => update({ pick: null }) }, "×"),
    ),
    html("p", {}, whereIs(thing)),
    why && html("p", { class: "cause" }, html("b", {}, `${why.gist}. `), why.detail),
    loose.map((segment) => segmentPart(scan, segment)),
    person &&
      (thing.kind === "segment" ? ["Part of", entry(scan, person)] : personPart(scan, person)),
    (person || loose.length > 0) &&
      html(
        "button",
        { class: "link", onclick: toggle },
        showsAll ? "Show fewer" : "Show all terms",
      ),
  ];
}

const modelName = (model) =>
  report.models.length > 1 && html("small", { class: `model-${model}` }, report.models[model].name);

function entry({ model }, thing) {
  return html(
    "button",
    { class: "entry", onclick: () => update({ pick: pickOf(model, thing) }) },
    icon(thing.verdict, thing.id),
    html("span", {}, nameOf(thing), html("small", {}, `${distance(thing).toFixed(1)} m`)),
    thing.probability?.toFixed(2) ?? "missed",
  );
}

function listing() {
  const lists = report.models.map((_, model) => {
    const scan = currentScan(model);
    const missed = scan.labels.filter(({ verdict }) => verdict === "miss");
    const people = scan.people.toSorted((a, b) => b.probability - a.probability);
    const entries = [...missed, ...people].map((thing) => entry(scan, thing));
    return [modelName(model), entries.length ? entries : html("p", {}, "Nobody.")];
  });
  const lost = state.pick && html("p", { class: "cause" }, "What you picked is not in this scan.");
  const hint = html("p", {}, "Click any person or laser point to see what spoke for and against.");
  return [html("h3", {}, "In this scan"), lost || hint, lists];
}

function draw() {
  const scan = state.pick && currentScan(state.pick.model);
  const thing = scan && findPick(scan, state.pick);
  fill(panel, thing ? explain(scan, thing) : listing());
}

export function startInspector() {
  // While it plays, a button would be replaced between press and release.
  panel.onpointerdown = () => update({ isPlaying: false });
  watch(["recording", "position", "threshold", "pick"], draw);
}
