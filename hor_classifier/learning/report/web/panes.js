// A picture of the scene for each model. They share one view: drag, pinch, scroll and click.

import { byId, clamp, counted, fill, html, least } from "dom";
import { distance, findPick, pickOf, readScan } from "scan";
import { drawScene, projection } from "scene";
import { recording, state, threshold, update, watch } from "state";
import { report } from "unpack";

const REACH = [0.3, 200]; // m
const CLICK_SLOP = 6; // px that a pointer may move, and still click
const RETURN_REACH = 14; // px from a return, within which a click takes its segment

const canvases = report.models.map(({ name }) =>
  html("canvas", { role: "img", "aria-label": `The scan from above, as ${name} judged it` }),
);
const fitted = new Map();

export const currentScan = (model) => readScan(state.recording, model, state.position, threshold());

// The box around the scanner and most of the people, with room for what stands near them.
function boxOf({ labels, runs }) {
  const span = (axis, margin = 1) => {
    const likely = runs.flatMap(({ people: { columns } }) => [
      ...columns[axis].filter((_, row) => columns.probability[row] > 0.5),
    ]);
    const values = Float32Array.from([...likely, ...labels.columns[axis]]).sort();
    const at = (share) => values[Math.round(share * (values.length - 1))] ?? 0;
    const [low, high] = [Math.min(at(0.02), 0) - margin, Math.max(at(0.98), 0) + margin];
    return { middle: (low + high) / 2, size: Math.max(high - low, 7) };
  };
  return { x: span("x"), y: span("y") };
}

function currentView() {
  if (state.view) return state.view;
  if (!fitted.has(recording())) fitted.set(recording(), boxOf(recording()));
  const { x, y } = fitted.get(recording());
  const { clientWidth: width, clientHeight: height } = canvases[0];
  const reach = (Math.min(width, height) / 2) * Math.max(x.size / height, y.size / width);
  return { x: x.middle, y: y.middle, reach };
}

const projected = () =>
  projection(currentView(), canvases[0].clientWidth, canvases[0].clientHeight);

export function zoom(factor, around = currentView()) {
  const { x, y, reach } = currentView();
  const ratio = clamp(reach / factor, ...REACH) / reach;
  const closer = (from, fixed) => fixed + (from - fixed) * ratio;
  update({ view: { x: closer(x, around.x), y: closer(y, around.y), reach: reach * ratio } });
}

// Moves the picture by pixels.
export function pan(right, down) {
  const [{ x, y, reach }, { scale }] = [currentView(), projected()];
  update({ view: { x: x + down / scale, y: y + right / scale, reach } });
}

function pickAt(model, u, v) {
  const [{ toPlace, scale, radius }, scan] = [projected(), currentScan(model)];
  const away = (thing) => distance(thing, toPlace(u, v)) * scale;
  const missed = scan.labels.filter(({ verdict }) => verdict === "miss");
  const marked = [...missed, ...scan.people.filter(({ verdict }) => verdict !== "doubt")];
  const beam = least(
    scan.beams.filter(({ segment }) => segment >= 0),
    away,
    RETURN_REACH,
  );
  const thing =
    least(marked, away, 1.2 * radius) ??
    scan.segments[beam?.segment] ??
    least([...scan.people, ...scan.labels], away, 1.2 * radius);
  update({ pick: thing ? pickOf(model, thing) : null });
}

function listen(canvas, model) {
  const pointers = new Map();
  let travel = 0;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    travel = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
  };
  canvas.onpointermove = (event) => {
    const [from, to] = [pointers.get(event.pointerId), { x: event.offsetX, y: event.offsetY }];
    if (!from) return;
    pointers.set(event.pointerId, to);
    travel += distance(from, to);
    const other = [...pointers.values()].find((pointer) => pointer !== to);
    if (other) {
      const factor = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
      zoom(factor, projected().toPlace(other.x, other.y));
    } else if (travel > CLICK_SLOP) pan(to.x - from.x, to.y - from.y);
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointerup = (event) => {
    const wasDown = pointers.delete(event.pointerId);
    if (wasDown && travel <= CLICK_SLOP) pickAt(model, event.offsetX, event.offsetY);
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    const factor = Math.exp(-clamp(event.deltaY, -100, 100) / 400);
    zoom(factor, projected().toPlace(event.offsetX, event.offsetY));
  };
}

function tally({ people, labels, region }) {
  const count = (verdict) => [...people, ...labels].filter((it) => it.verdict === verdict).length;
  if (!report.isLabelled) return counted(count("person"), "person", "people");
  if (!region) return "not scored";
  const [hits, misses, alarms] = ["hit", "miss", "alarm"].map(count);
  return `${counted(hits, "hit")}, ${counted(misses, "miss", "misses")}, ${counted(alarms, "false alarm")}`;
}

export function startPanes() {
  const captions = canvases.map(() => html("figcaption"));
  fill(
    byId("panes"),
    canvases.map((canvas, i) => html("figure", {}, canvas, captions[i])),
  );
  canvases.forEach(listen);
  const draw = () =>
    canvases.forEach((canvas, model) => {
      const scan = currentScan(model);
      drawScene(canvas, scan, currentView(), findPick(scan, state.pick));
      const name = html("b", { class: `model-${model}` }, report.models[model].name);
      fill(captions[model], canvases.length > 1 && name, tally(scan));
    });
  watch(["recording", "position", "threshold", "view", "pick"], draw);
  new ResizeObserver(draw).observe(canvases[0]);
}
