// Moving through a recording: by the buttons, by the keyboard, and in recorded time.

import { byId, clamp, clock, fill } from "dom";
import { currentScan, pan, zoom } from "panes";
import { findPick, isAlone, judge, pickOf } from "scan";
import { SPEEDS, firstScored, navigate, recording, state, threshold, update, watch } from "state";
import { report } from "unpack";

const LONGEST_WAIT = 1; // s of recorded time between two scans; a longer gap is cut short
const ZOOM_STEP = 1.4;
const PAN_STEP = 60; // px

const lastPosition = () => recording().index.length - 1;

export function seek(position, isPlaying = false) {
  // A pick without an id is known by its place, and must keep up with what it marks.
  const picked = state.pick && findPick(currentScan(state.pick.model), state.pick);
  const pick = picked ? pickOf(state.pick.model, picked) : state.pick;
  update({ position: clamp(position, 0, lastPosition()), pick, isPlaying });
}

export const openRecording = (index) =>
  navigate({ recording: index, position: firstScored(index), view: null, pick: null });

const step = (count) => seek(state.position + count);
const togglePlay = () =>
  seek(state.position < lastPosition() ? state.position : 0, !state.isPlaying);

let frameRequest = null;

function keepPlaying() {
  cancelAnimationFrame(frameRequest);
  let [before, owed] = [performance.now(), 0];
  const advance = () => {
    const { seconds } = recording();
    const wait = (position) => Math.min(seconds[position + 1] - seconds[position], LONGEST_WAIT);
    const now = performance.now();
    owed += Math.min((now - before) / 1000, LONGEST_WAIT) * state.speed;
    before = now;
    let position = state.position;
    while (owed >= wait(position)) owed -= wait(position++);
    frameRequest = requestAnimationFrame(advance);
    const goesOn = position < lastPosition();
    if (position !== state.position || !goesOn) seek(position, goesOn);
  };
  if (state.isPlaying) frameRequest = requestAnimationFrame(advance);
}

// Errors, or differences between models, or without labels the people.
function notable(position) {
  return report.models.flatMap((_, model) => {
    const { people, labels } = judge(recording(), model, position, threshold());
    const found =
      report.models.length > 1
        ? people.filter((person) => isAlone(person, recording(), model, position, threshold()))
        : [...labels, ...people].filter((it) => ["miss", "alarm", "person"].includes(it.verdict));
    return found.map((thing) => pickOf(model, thing));
  });
}

// Goes to the nearest scan, in that direction, in which something notable begins.
function skip(direction) {
  const identity = ({ model, kind, id }) => `${model} ${kind} ${id}`;
  for (let at = state.position + direction; at >= 0 && at <= lastPosition(); at += direction) {
    const old = at ? notable(at - 1).map(identity) : [];
    const pick = notable(at).find((each) => !old.includes(identity(each)));
    if (pick) return navigate({ position: at, pick, view: { x: pick.x, y: pick.y, reach: 3 } });
  }
}

const shiftThreshold = (steps) =>
  update({ threshold: clamp(state.threshold + steps, 0, report.thresholds.length - 1) });

const KEYS = {
  " ": togglePlay,
  ArrowLeft: (event) => step(event.shiftKey ? -10 : -1),
  ArrowRight: (event) => step(event.shiftKey ? 10 : 1),
  n: () => skip(1),
  p: () => skip(-1),
  "+": () => zoom(ZOOM_STEP),
  "=": () => zoom(ZOOM_STEP),
  "-": () => zoom(1 / ZOOM_STEP),
  0: () => update({ view: null }),
  w: () => pan(0, PAN_STEP),
  a: () => pan(PAN_STEP, 0),
  s: () => pan(0, -PAN_STEP),
  d: () => pan(-PAN_STEP, 0),
  "[": () => shiftThreshold(-1),
  "]": () => shiftThreshold(1),
  Escape: () => update({ pick: null }),
};

function onKey(event) {
  const { key, target } = event;
  const action = KEYS[key] ?? KEYS[key.toLowerCase()];
  const belongsToControl =
    target.matches("select") ||
    (target.matches("input") && key.startsWith("Arrow")) ||
    (target.matches("summary") && key === " ");
  const isScrolledPast = byId("player").getBoundingClientRect().bottom < 0;
  if (!action || belongsToControl || isScrolledPast) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
}

function showStatus() {
  const { index, number, seconds } = recording();
  const at = state.position;
  const isAmongGaps = at > 0 && index[at + 1] - index[at - 1] > 3;
  fill(byId("status"), `scan ${number[at]} · ${clock(seconds[at])}`, isAmongGaps && " · sampled");
}

export function startPlayback() {
  const [speed, choice] = [byId("speed"), byId("recording")];
  fill(
    speed,
    SPEEDS.map((factor) => new Option(`${factor}×`, factor)),
  );
  fill(
    choice,
    report.recordings.map(({ name }) => new Option(name)),
  );
  choice.hidden = report.recordings.length < 2;
  speed.onchange = () => update({ speed: Number(speed.value) });
  choice.onchange = () => openRecording(choice.selectedIndex);

  const wanted = report.models.length > 1 ? "difference" : report.isLabelled ? "error" : "person";
  fill(byId("next-mark"), `Next ${wanted}`);
  const buttons = { play: " ", previous: "ArrowLeft", next: "ArrowRight", "next-mark": "n" };
  Object.assign(buttons, { "zoom-in": "+", "zoom-out": "-", fit: "0" });
  for (const [id, key] of Object.entries(buttons)) byId(id).onclick = KEYS[key];
  addEventListener("keydown", onKey);
  // Firefox would also press the button that has the focus, as the space bar comes up.
  addEventListener("keyup", (event) => {
    if (event.key === " " && event.target.matches("button")) event.preventDefault();
  });

  watch(["isPlaying"], keepPlaying);
  watch(["recording", "position"], showStatus);
  watch(["isPlaying", "speed", "recording"], () => {
    fill(byId("play"), state.isPlaying ? "Pause" : "Play");
    [speed.value, choice.selectedIndex] = [state.speed, state.recording];
  });
}
