// All that the reader can change. Every view draws from here, and the address holds a copy, so
// that Back, a reload and a link each bring back the picture together with its controls.

import { clamp, least } from "dom";
import { report } from "unpack";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16];
const SAVE_AFTER = 200; // ms: browsers refuse to rewrite the address much more often

export const state = {
  recording: 0,
  position: 0, // among the recording's scans that the page holds
  threshold: report.threshold, // an index into report.thresholds
  speed: 1,
  isPlaying: false,
  view: null, // {x, y, reach} in metres, or null to fit the scene
  pick: null, // {model, kind, x, y, id}: what the inspector explains
  model: 0, // whose figures and features are shown
};

export const recording = () => report.recordings[state.recording];
export const threshold = () => report.thresholds[state.threshold];

// The position of the entry in `values` that is nearest to `wanted`.
export const nearest = (values, wanted) =>
  least(values.keys(), (position) => Math.abs(values[position] - wanted)) ?? 0;

// Held-out scans come after some that only give the detector its history.
export const firstScored = (index) =>
  Math.max(report.recordings[index]?.region[0].findIndex(Number.isFinite) ?? 0, 0);

const watchers = [];
let timer = null;

// Calls `draw` now, and whenever one of the named parts of the state changes.
export function watch(names, draw) {
  watchers.push({ names, draw });
  draw();
}

export function update(changes) {
  const changed = Object.keys(changes).filter((name) => changes[name] !== state[name]);
  Object.assign(state, changes);
  for (const { names, draw } of watchers) if (names.some((name) => changed.includes(name))) draw();
  timer ??= setTimeout(save, SAVE_AFTER);
}

// An update that Back undoes.
export function navigate(changes) {
  save();
  update({ isPlaying: false, ...changes });
  history.pushState(null, "", address());
}

function save() {
  clearTimeout(timer);
  timer = null;
  history.replaceState(null, "", address());
}

function address() {
  const { speed, view, pick, model } = state;
  const fields = { threshold: threshold(), model };
  if (recording()) {
    const scan = recording().number[state.position];
    Object.assign(fields, { recording: state.recording, scan, speed });
  }
  const metres = (...values) => values.map((value) => value.toFixed(2));
  if (view) fields.view = metres(view.x, view.y, view.reach);
  if (pick) fields.pick = [pick.kind, pick.model, pick.id, ...metres(pick.x, pick.y)];
  return `#${Object.entries(fields)
    .map((field) => field.join("="))
    .join("&")}`;
}

function fromAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const list = (name) => fields.get(name)?.split(",") ?? [];
  const number = (name, otherwise) => (isFinite(list(name)[0]) ? +list(name)[0] : otherwise);
  const among = (items, index) => clamp(Math.round(index), 0, Math.max(items.length - 1, 0));
  const chosen = among(report.recordings, number("recording", 0));
  const numbers = report.recordings[chosen]?.number ?? [];
  const scan = number("scan", report.opensAt || null);
  const [x, y, reach] = list("view").map(Number);
  const [kind, ...rest] = list("pick");
  const [model, id, pickX, pickY] = rest.map(Number);
  const hasPick = report.models[model] && isFinite(id + pickX + pickY);
  return {
    recording: chosen,
    position: scan === null ? firstScored(chosen) : nearest(numbers, scan),
    threshold: nearest(report.thresholds, number("threshold", report.thresholds[report.threshold])),
    speed: SPEEDS[nearest(SPEEDS, number("speed", 1))],
    isPlaying: false,
    view: reach > 0 && isFinite(x + y + reach) ? { x, y, reach } : null,
    pick: hasPick ? { model, kind, id, x: pickX, y: pickY } : null,
    model: among(report.models, number("model", 0)),
  };
}

Object.assign(state, fromAddress());
addEventListener("popstate", () => update(fromAddress()));
addEventListener("pagehide", () => update({ isPlaying: false }));

let drawnWidth = innerWidth;
addEventListener("resize", () => {
  // A phone's height changes as it scrolls, and nothing but the canvases depends on that.
  if (innerWidth !== drawnWidth) for (const { draw } of watchers) draw();
  drawnWidth = innerWidth;
});
