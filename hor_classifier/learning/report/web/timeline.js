// A lane for each kind of mark, over the whole recording, at the reader's threshold.

import { byId, clock, colour, fill, html, penOf, sum, whole } from "dom";
import { GLYPHS, icon } from "glyphs";
import { seek } from "playback";
import { nearest, recording, state, watch } from "state";
import { report } from "unpack";

const LANE = 17; // px
const AXIS = 16; // px
const NAMES = {
  person: "in view",
  alone: "disputed",
  miss: "misses",
  alarm: "false alarms",
  switch: "id switches",
};
const TICKS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600]; // s

const canvas = byId("lanes");
let lanes = [];

function countsOf({ bin, first, stop, count }) {
  const counts = new Float64Array(Math.ceil(recording().scans / recording().binSize));
  bin.forEach((at, i) => {
    if (first[i] <= state.threshold && state.threshold < stop[i]) counts[at] += count[i];
  });
  return counts;
}

function countLanes() {
  const { runs } = recording();
  lanes = report.lists.map(({ kind, model }) => ({
    kind,
    model,
    counts: countsOf(runs[model].lanes[kind]),
  }));
  const height = lanes.length > 1 ? LANE : 2 * LANE;
  const names = lanes.map(({ kind, model, counts }) =>
    html(
      "div",
      { style: `height: ${height}px`, title: report.models[model].name, "data-lane": kind },
      icon(kind),
      runs.length > 1 && html("i", { class: `model-${model}` }),
      NAMES[kind],
      kind !== "person" && html("b", {}, whole(sum(counts))),
    ),
  );
  fill(byId("lane-names"), names);
  canvas.style.height = `${lanes.length * height + AXIS}px`;
}

function drawLane({ pen, width }, { kind, counts }, top, height) {
  const { scans, binSize } = recording();
  const tallest = Math.max(...lanes.flatMap((it) => (it.kind === kind ? [...it.counts] : [])));
  const binWidth = (width * binSize) / scans;
  pen.clearRect(0, top + height - 2, width, 2);
  pen.fillStyle = colour(GLYPHS[kind].colour);
  counts.forEach((count, bin) => {
    // Even one error among many must be seen.
    const bar = (height - 2) * Math.max(count / tallest, kind === "person" ? 0.1 : 0.35);
    if (count) pen.fillRect(bin * binWidth, top + height - 2 - bar, Math.max(binWidth, 1.5), bar);
  });
}

// The lanes are shaded where scans were scored, so that no errors and no labels differ.
function drawGround({ pen, width, height }) {
  const { index, scans, region } = recording();
  pen.fillStyle = colour("shade");
  pen.beginPath();
  index.forEach((scan, position) => {
    if (report.isLabelled && Number.isNaN(region[0][position])) return;
    const length = (index[position + 1] ?? scans) - scan;
    pen.rect((width * scan) / scans, 0, (width * length) / scans, height - AXIS);
  });
  pen.fill();
}

function drawAxis({ pen, width, height }, xOf) {
  const { seconds, duration, index, scans } = recording();
  const step = TICKS.find((tick) => (tick / duration) * width > 60) ?? duration / 4;
  pen.font = "11px system-ui, sans-serif";
  pen.fillStyle = colour("faint");
  for (let time = 0, free = 0; time <= duration && step; time += step) {
    const x = xOf(
      Math.max(
        seconds.findIndex((each) => each >= time),
        0,
      ),
    );
    if (x < free || x > width - 36) continue;
    pen.fillRect(x, height - AXIS, 1, 5);
    pen.fillText(clock(time, 0), x + 3, height - 3);
    free = x + 45;
  }
  if (index.length === scans) return;
  pen.fillStyle = colour("accent");
  index.forEach((scan, position) => {
    if (index[position + 1] === scan + 1) pen.fillRect(xOf(position), height - AXIS - 1, 2, 3);
  });
}

function draw() {
  const { index, scans, number } = recording();
  const board = penOf(canvas);
  const xOf = (position) => (board.width * (index[position] + 0.5)) / scans;
  const height = (board.height - AXIS) / lanes.length;
  drawGround(board);
  lanes.forEach((lane, row) => drawLane(board, lane, row * height, height));
  drawAxis(board, xOf);
  board.pen.fillStyle = colour("ink");
  board.pen.fillRect(xOf(state.position) - 1, 0, 2, board.height - AXIS + 3);
  canvas.ariaValueMax = number.at(-1);
  canvas.ariaValueNow = number[state.position];
}

export function startTimeline() {
  const scrub = ({ offsetX }) =>
    seek(nearest(recording().index, (offsetX / canvas.clientWidth) * recording().scans - 0.5));
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    scrub(event);
  };
  canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && scrub(event);
  watch(["recording", "threshold"], countLanes);
  watch(["recording", "threshold", "position"], draw);
}
