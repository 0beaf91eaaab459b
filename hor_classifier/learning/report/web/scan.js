// One scan as one model saw it: beams, segments, candidates and labels, judged at a threshold.

import { least } from "dom";
import { report } from "unpack";

const TURN = 2 * Math.PI;
const SAME_THING = 0.35; // m, from one scan to the next, for something without an id

export const distance = (a, b = { x: 0, y: 0 }) => Math.hypot(a.x - b.x, a.y - b.y);

export function rowsOf({ starts, columns }, position) {
  const rows = [];
  for (let row = starts[position]; row < starts[position + 1]; row++) {
    const item = { row };
    for (const name in columns) item[name] = columns[name][row];
    rows.push(item);
  }
  return rows;
}

function beamsOf(recording, run, position) {
  const { starts, columns } = recording.beams;
  const beams = [];
  for (let row = starts[position]; row < starts[position + 1]; row++) {
    const range = columns.range[row] * report.lengths.rangeStep;
    const bearing = (columns.bearing[row] * TURN) / 2 ** 16;
    const [x, y] = [range * Math.cos(bearing), range * Math.sin(bearing)];
    beams.push({ range, bearing, x, y, segment: run.beams.columns.segment[row] - 1 });
  }
  return beams;
}

export const isReported = (probability, threshold) => probability >= Math.fround(threshold);

function verdictOn(person, threshold) {
  if (!isReported(person.probability, threshold)) return "doubt";
  if (!report.isLabelled) return "person";
  if (!person.counts) return "unscored";
  return person.label < 0 ? "alarm" : "hit";
}

// The candidates and labels, each with a `verdict`. A label's `person` is the one that took it.
export function judge(recording, model, position, threshold) {
  const people = rowsOf(recording.runs[model].people, position);
  const labels = rowsOf(recording.labels, position);
  for (const person of people) {
    Object.assign(person, { kind: "person", verdict: verdictOn(person, threshold) });
  }
  labels.forEach((label, index) => {
    const person = people.find((each) => each.label === index);
    const isMissed = label.counts && (!person || person.verdict === "doubt");
    Object.assign(label, { kind: "label", person, verdict: isMissed ? "miss" : "label" });
  });
  return { people, labels };
}

// Whether this model reports a person where another reports nobody.
export function isAlone(person, recording, model, position, threshold) {
  const agrees = (other) =>
    isReported(other.probability, threshold) && distance(person, other) <= report.lengths.match;
  const differs = (run, index) => index !== model && !rowsOf(run.people, position).some(agrees);
  return person.verdict !== "doubt" && recording.runs.some(differs);
}

export function readScan(index, model, position, threshold) {
  const recording = report.recordings[index];
  const run = recording.runs[model];
  const { people, labels } = judge(recording, model, position, threshold);
  const [beams, segments] = [beamsOf(recording, run, position), rowsOf(run.segments, position)];
  for (const person of people) {
    person.segments = [];
    person.isAlone = isAlone(person, recording, model, position, threshold);
  }
  for (const segment of segments) {
    Object.assign(segment, { kind: "segment", id: -1, beams: [], person: people[segment.owner] });
    segment.featureRow = report.models[model].firstSegments[index] + segment.row;
    segment.person?.segments.push(segment);
  }
  for (const beam of beams) segments[beam.segment]?.beams.push(beam);
  const [from, to, near, far] = recording.region.map((column) => column[position]);
  const holes = rowsOf(recording.holes, position);
  const region = Number.isNaN(from) ? null : { from, to, near, far, holes };
  return { recording, run, model, position, threshold, beams, segments, people, labels, region };
}

// The thing in a scan that a pick stands for: the one with its id, or else the one at its place.
export function findPick(scan, pick) {
  if (pick?.model !== scan.model) return null;
  const { people, labels, segments } = scan;
  const things = [...people, ...labels, ...segments].filter(({ kind }) => kind === pick.kind);
  if (pick.id >= 0) return things.find(({ id }) => id === pick.id);
  return least(things, (thing) => distance(thing, pick), SAME_THING);
}

export const pickOf = (model, { kind, id, x, y }) => ({ model, kind, id, x, y });

// Where a track has been in the last `seconds`, in the scanner's present frame.
export function trailOf({ recording, run, position }, id, seconds) {
  const [xs, ys, yaws] = run.pose;
  const { starts, columns } = run.people;
  const turned = (x, y, angle) => [
    x * Math.cos(angle) - y * Math.sin(angle),
    x * Math.sin(angle) + y * Math.cos(angle),
  ];
  const trail = [];
  for (let at = position; recording.seconds[position] - recording.seconds[at] <= seconds; at--) {
    const offset = columns.id.subarray(starts[at], starts[at + 1]).indexOf(id);
    if (offset < 0) continue;
    const [dx, dy] = turned(
      columns.x[starts[at] + offset],
      columns.y[starts[at] + offset],
      yaws[at],
    );
    const [x, y] = turned(xs[at] + dx - xs[position], ys[at] + dy - ys[position], -yaws[position]);
    trail.push({ x, y });
  }
  return trail;
}
