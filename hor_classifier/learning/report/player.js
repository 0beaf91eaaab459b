// Draws scans from above, with the scanner's x axis pointing up and a ring every metre.
"use strict";

const element = (id) => document.getElementById(id);
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
const scenes = JSON.parse(element("scenes").textContent);
const TURN = 2 * Math.PI;
const PERSON_RADIUS = 0.28;

function pointsOf(scan) {
  const bytes = Uint8Array.from(atob(scan.points), (character) => character.charCodeAt(0));
  const centimetres = new Int16Array(bytes.buffer);
  return Array.from({ length: centimetres.length / 2 }, (_, i) => [
    centimetres[2 * i] / 100,
    centimetres[2 * i + 1] / 100,
  ]);
}

// Shows `reach` metres above and below `centre`.
function draw(canvas, scan, centre, reach, withNumbers) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const scale = height / (2 * reach);
  const toPixels = ([x, y]) => [
    width / 2 - (y - centre[1]) * scale,
    height / 2 - (x - centre[0]) * scale,
  ];
  const circle = (place, radius, paint, name) => {
    pen.beginPath();
    pen.arc(...toPixels(place), radius, 0, TURN);
    pen.fillStyle = pen.strokeStyle = colour(name);
    pen[paint]();
  };

  if (scan.labels) {
    const [from, to, far, near] = scan.region;
    const angle = (degrees) => -TURN * (degrees / 360 + 0.25);
    pen.arc(...toPixels([0, 0]), far * scale, angle(to), angle(from));
    pen.arc(...toPixels([0, 0]), near * scale, angle(from), angle(to), true);
    pen.fillStyle = "white";
    pen.fill();
    for (const hole of scan.holes) circle(hole, scenes.holeRadius * scale, "fill", "paper");
  }
  for (let metres = 1; metres <= 30; metres++) circle([0, 0], metres * scale, "stroke", "grid");
  circle([0, 0], 4, "fill", "second");

  pen.lineWidth = 2;
  pen.font = "600 12px system-ui, sans-serif";
  pen.textAlign = "center";
  scan.people.forEach((place, i) => {
    const reported = scan.probability[i] >= scenes.minProbability;
    circle(place, PERSON_RADIUS * scale, "fill", reported ? "found" : "doubt");
    if (!withNumbers) return;
    const [x, y] = toPixels(place);
    pen.fillStyle = colour(reported ? "positive" : "faint");
    pen.fillText(scan.probability[i].toFixed(2), x, y - 1.25 * PERSON_RADIUS * scale - 4);
  });
  for (const place of scan.labels ?? []) circle(place, PERSON_RADIUS * scale, "stroke", "label");
  pen.fillStyle = colour("ink");
  for (const [x, y] of pointsOf(scan).map(toPixels)) pen.fillRect(x - 1, y - 1, 2, 2);
}

const position = element("position");
const recording = () => scenes.recordings[element("recording").selectedIndex];
let timer = null;

function show(index) {
  const { scans, stride } = recording();
  position.max = scans.length - 1;
  position.value = (index + scans.length) % scans.length;
  const scan = scans[position.value];
  draw(element("view"), scan, [0, 0], Number(element("reach").value), true);
  const seconds = (scan.seconds - scans[0].seconds).toFixed(1);
  const sample = stride > 1 ? ` · 1 scan in ${stride} shown` : "";
  element("status").textContent = `scan ${scan.number} · ${seconds} s${sample}`;
}

const step = (count) => show(position.valueAsNumber + count);

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(step, 100, 1) : null;
  element("play").textContent = playing ? "Pause" : "Play";
}

function jumpTo(error) {
  setPlaying(false);
  element("recording").selectedIndex = error.recording;
  show(recording().scans.findLastIndex((scan) => scan.number <= error.scan.number));
}

function listErrors(list, errors) {
  list.textContent = errors.length ? "" : "None.";
  const canvases = errors.map((error) => {
    const button = list.appendChild(document.createElement("button"));
    const canvas = button.appendChild(document.createElement("canvas"));
    button.append(`${error.probability.toFixed(2)} at ${Math.hypot(...error.place).toFixed(1)} m`);
    button.title = `${scenes.recordings[error.recording].name}, scan ${error.scan.number}`;
    button.onclick = () => jumpTo(error);
    return canvas;
  });
  errors.forEach((error, i) => draw(canvases[i], error.scan, error.place, 0.9, false));
}

element("recording").append(...scenes.recordings.map(({ name }) => new Option(name)));
element("recording").onchange = () => show(0);
element("previous").onclick = () => step(-1);
element("next").onclick = () => step(1);
element("play").onclick = () => setPlaying(timer === null);
position.oninput = element("reach").onchange = window.onresize = () => step(0);
listErrors(element("misses"), scenes.misses);
listErrors(element("false-alarms"), scenes.falseAlarms);
show(0);
