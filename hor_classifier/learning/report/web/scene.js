// Draws a scan from above, with the scanner's x axis pointing up.

import { clamp, colour, penOf } from "dom";
import { colourOf, drawGlyph } from "glyphs";
import { distance, trailOf } from "scan";
import { report } from "unpack";

const TURN = 2 * Math.PI;
const PERSON_RADIUS = 0.28; // m
const LEAST_RADIUS = 9; // px
const TRAIL_SECONDS = 4;
const PICKED_TRAIL_SECONDS = 30;
const BRIDGED_GAP = 0.04; // rad of silent beams, across which the lit area is drawn whole

// Metres to pixels and back, for a view that reaches `reach` metres towards the nearer edges.
export function projection({ x, y, reach }, width, height) {
  const scale = Math.min(width, height) / (2 * reach);
  return {
    scale,
    radius: Math.max(PERSON_RADIUS * scale, LEAST_RADIUS),
    toPixels: (place) => [width / 2 - (place.y - y) * scale, height / 2 - (place.x - x) * scale],
    toPlace: (u, v) => ({ x: x + (height / 2 - v) / scale, y: y + (width / 2 - u) / scale }),
  };
}

// A thumbnail leaves out trails and words.
export function drawScene(canvas, scan, view, picked, isThumbnail = false) {
  const surface = penOf(canvas);
  const board = { ...surface, ...projection(view, surface.width, surface.height) };
  board.origin = board.toPixels({ x: 0, y: 0 });
  board.pen.font = "600 12px system-ui, sans-serif";
  board.pen.lineJoin = board.pen.lineCap = "round";
  drawLitArea(board, scan);
  if (report.isLabelled) shadeUnscored(board, scan.region);
  if (!isThumbnail) {
    drawRings(board, view);
    drawTrails(board, scan, picked);
  }
  drawScanner(board);
  drawMarks(board, scan, picked);
  drawReturns(board, scan, picked);
  if (!isThumbnail) drawCaptions(board, scan, picked);
}

// White where beams passed, so that shadows show who is hidden.
function drawLitArea({ pen, toPixels, origin }, { beams }) {
  const returns = beams.filter(({ range }) => range);
  pen.beginPath();
  returns.forEach((beam, index) => {
    const gap = (beam.bearing - returns.at(index - 1).bearing + TURN) % TURN;
    if (gap > BRIDGED_GAP) pen.lineTo(...origin);
    pen.lineTo(...toPixels(beam));
  });
  pen.fillStyle = "white";
  pen.fill();
}

function shadeUnscored({ pen, width, height, toPixels, origin, scale }, region) {
  const outside = new Path2D();
  outside.rect(0, 0, width, height);
  const holes = new Path2D();
  if (region) {
    const angle = (degrees) => -TURN * (degrees / 360 + 0.25);
    const far = Math.min(region.far * scale, Math.hypot(...origin) + width + height);
    const sector = new Path2D();
    sector.arc(...origin, far, angle(region.to), angle(region.from));
    sector.arc(
      ...origin,
      Math.min(region.near * scale, far),
      angle(region.from),
      angle(region.to),
      true,
    );
    outside.addPath(sector);
    for (const [x, y] of region.holes.map(toPixels)) {
      holes.moveTo(x, y);
      holes.arc(x, y, report.lengths.hole * scale, 0, TURN);
    }
  }
  const hatching = new Path2D();
  for (let x = -height; x < width; x += 9) {
    hatching.moveTo(x, height);
    hatching.lineTo(x + height, 0);
  }
  pen.strokeStyle = colour("hatch");
  for (const [area, rule] of [
    [outside, "evenodd"],
    [holes, "nonzero"],
  ]) {
    pen.save();
    pen.clip(area, rule);
    pen.stroke(hatching);
    pen.restore();
  }
}

function drawRings({ pen, width, height, origin, scale }, view) {
  const step = [0.5, 1, 2, 5, 10, 20].find((metres) => metres * scale > 45) ?? 50;
  const reach = Math.hypot(width, height) / 2 / scale;
  const first = Math.max(1, Math.ceil((distance(view) - reach) / step));
  // The numbers lie on a line from the scanner that passes beside the middle of the view.
  const bearing = Math.atan2(view.y, view.x) + Math.atan2(view.reach / 2, distance(view));
  const [right, down] = [-Math.sin(bearing), -Math.cos(bearing)];
  pen.save();
  pen.font = "11px system-ui, sans-serif";
  pen.strokeStyle = colour("ring");
  pen.fillStyle = colour("faint");
  for (let ring = first; ring < first + (2 * reach) / step; ring++) {
    const radius = ring * step * scale;
    pen.beginPath();
    pen.arc(...origin, radius, 0, TURN);
    pen.stroke();
    pen.fillText(`${ring * step} m`, origin[0] + right * radius + 3, origin[1] + down * radius - 3);
  }
  pen.restore();
}

function drawScanner({ pen, origin: [x, y] }) {
  pen.fillStyle = colour("ink");
  pen.fill(new Path2D(`M${x} ${y - 8}l6 14l-6 -4l-6 4Z`));
}

function drawTrails({ pen, toPixels }, scan, picked) {
  pen.save();
  pen.lineWidth = 2.5;
  for (const person of scan.people) {
    if (person.id < 0 || (person.verdict === "doubt" && person !== picked)) continue;
    const seconds = person === picked ? PICKED_TRAIL_SECONDS : TRAIL_SECONDS;
    pen.beginPath();
    for (const place of trailOf(scan, person.id, seconds)) pen.lineTo(...toPixels(place));
    pen.strokeStyle = colourOf(person);
    pen.globalAlpha = 0.4;
    pen.stroke();
  }
  pen.restore();
}

function drawMarks({ pen, toPixels, radius }, { people, labels }, picked) {
  for (const person of people) {
    const isDoubt = person.verdict === "doubt";
    pen.globalAlpha = isDoubt ? Math.min(1, 0.35 + 2 * person.probability) : 1;
    drawGlyph(
      pen,
      person.verdict,
      toPixels(person),
      isDoubt ? 0.8 * radius : radius,
      colourOf(person),
    );
    if (person.isAlone) drawGlyph(pen, "alone", toPixels(person), 1.9 * radius);
  }
  for (const label of labels) {
    pen.globalAlpha = label.counts ? 1 : 0.4;
    if (label.verdict === "miss") drawGlyph(pen, "miss", toPixels(label), radius);
    drawGlyph(pen, "label", toPixels(label), Math.min(radius, 16));
  }
  pen.globalAlpha = 1;
  if (picked) drawGlyph(pen, "pick", toPixels(picked), 1.55 * radius);
}

function drawReturns({ pen, toPixels, scale }, { beams, segments }, picked) {
  const size = clamp(Math.round(0.02 * scale), 2, 5);
  for (const beam of beams) {
    if (!beam.range) continue;
    const segment = segments[beam.segment];
    const isPicked = segment && picked && (segment === picked || segment.person === picked);
    const [[x, y], side] = [toPixels(beam), isPicked ? size + 1 : size];
    pen.fillStyle = colour(isPicked ? "accent" : segment ? "ink" : "stray");
    pen.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
  }
}

function drawCaptions({ pen, toPixels, radius }, { people }, picked) {
  pen.textAlign = "center";
  pen.strokeStyle = "white";
  pen.lineWidth = 3;
  const taken = [];
  for (const person of people.toSorted((a, b) => b.probability - a.probability)) {
    if (person.verdict === "doubt" && person.probability < 0.1 && person !== picked) continue;
    const name = person.id >= 0 && person.verdict !== "doubt" ? `#${person.id} · ` : "";
    const text = name + person.probability.toFixed(2);
    const [[x, middle], half] = [toPixels(person), pen.measureText(text).width / 2];
    const gap = radius * (person === picked || person.verdict === "alarm" ? 1.6 : 1) + 5;
    const isFree = (y) =>
      !taken.some((box) => Math.abs(box.x - x) < box.half + half + 4 && Math.abs(box.y - y) < 13);
    const y = [middle - gap, middle + gap + 9].find(isFree);
    if (y === undefined) continue;
    taken.push({ x, y, half });
    pen.fillStyle = colourOf(person);
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
}
