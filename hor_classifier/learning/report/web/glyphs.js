// The marks of the scene and the legend. Each verdict has a shape of its own, as well as a colour.

import { colour, html, svg } from "dom";

// Paths of radius about 1.
const CIRCLE = "M1 0A1 1 0 0 0-1 0A1 1 0 0 0 1 0Z";
const TRIANGLE = "M0-1.45L1.35 0.9H-1.35Z";
const SQUARE = "M-1-1H1V1H-1Z";
const CROSS = "M-0.4 0H0.4M0-0.4V0.4";
const DIAMOND = "M0-1L1 0L0 1L-1 0Z";
const ARROWS = "M-1-0.5H1L0.5-1M1 0.5H-1L-0.5 1";
const CORNERS = "M-1-0.5V-1H-0.5M0.5-1H1V-0.5M1 0.5V1H0.5M-0.5 1H-1V0.5";

export const GLYPHS = {
  person: { name: "person", path: CIRCLE, colour: "hit", isFilled: true },
  hit: { name: "hit", path: CIRCLE, colour: "hit", isFilled: true },
  miss: { name: "miss", path: SQUARE, colour: "miss", isFilled: true, dash: [5, 3] },
  alarm: { name: "false alarm", path: TRIANGLE, colour: "alarm", isFilled: true },
  unscored: { name: "not scored", path: CIRCLE, colour: "faint" },
  doubt: { name: "under the threshold", path: CIRCLE, colour: "faint", dash: [1, 3], width: 1.2 },
  label: { name: "label", path: CROSS, colour: "label" },
  switch: { name: "id switch", path: ARROWS, colour: "ink" },
  alone: { name: "disputed by another model", path: DIAMOND, colour: "alone", width: 1.5 },
  pick: { name: "selected", path: CORNERS, colour: "ink" },
};

const TRACK_COLOURS = ["#00806a", "#1668b8", "#c85200", "#8a4fc8", "#b52a6e", "#7d7400", "#007f9c"];

// Without labels there are no verdicts to tell apart, so each track has a colour of its own.
export const colourOf = ({ verdict, id }) =>
  verdict === "person" && id >= 0
    ? TRACK_COLOURS[id % TRACK_COLOURS.length]
    : colour(GLYPHS[verdict].colour);

export function drawGlyph(pen, kind, [x, y], radius, ink = colourOf({ verdict: kind })) {
  const { path, isFilled, dash = [], width = 2 } = GLYPHS[kind];
  const shape = new Path2D();
  shape.addPath(new Path2D(path), new DOMMatrix([radius, 0, 0, radius, x, y]));
  pen.save();
  pen.strokeStyle = pen.fillStyle = ink;
  pen.lineWidth = width;
  pen.setLineDash(dash);
  pen.stroke(shape);
  pen.globalAlpha *= 0.16;
  if (isFilled) pen.fill(shape);
  pen.restore();
}

export function icon(kind, id) {
  const { path, isFilled, dash = [] } = GLYPHS[kind];
  const ink = colourOf({ verdict: kind, id });
  const reach = kind === "label" ? 0.55 : 1.5;
  const shape = svg("path", {
    d: path,
    stroke: ink,
    fill: ink,
    "fill-opacity": isFilled ? 0.16 : 0,
    "stroke-dasharray": dash.map((length) => length * 0.7),
  });
  const viewBox = [-reach, -reach, 2 * reach, 2 * reach];
  return svg("svg", { class: "icon", viewBox, "aria-hidden": true }, shape);
}

export const key = (kind) => html("span", {}, icon(kind), GLYPHS[kind].name);
