// A small SVG chart, drawn at its real size so that its text is readable on any screen.

import { brief, html, svg } from "dom";

const MARGIN = { left: 40, right: 12, top: 8, bottom: 20, label: 16 }; // px

function ticksOf({ from, to, isLog }, count) {
  if (isLog) {
    const powers = Array.from({ length: 9 }, (_, power) => [10 ** power, 3 * 10 ** power]).flat();
    return powers.filter((tick) => tick >= from && tick <= to);
  }
  const rough = (to - from) / count;
  const step = [1, 2, 5, 10]
    .map((n) => n * 10 ** Math.floor(Math.log10(rough)))
    .find((n) => n >= rough);
  const first = Math.ceil(from / step - 1e-9);
  const length = Math.floor(to / step + 1e-9) - first + 1;
  const ticks = Array.from({ length }, (_, i) => (first + i) * step);
  return ticks.length > 1 || count > 9 ? ticks : ticksOf({ from, to }, count + 1);
}

function scaleOf({ from, to, isLog }, start, end) {
  const warp = isLog ? Math.log : (value) => value;
  return (value) => start + ((end - start) * (warp(value) - warp(from))) / (warp(to) - warp(from));
}

// Axes are {from, to, label, isLog}. `draw` is given the tools below, and returns the marks.
export function chart(width, height, xAxis, yAxis, draw) {
  const left = MARGIN.left + (yAxis.label ? MARGIN.label / 2 : 0);
  const bottom = height - MARGIN.bottom - (xAxis.label ? MARGIN.label : 0);
  const [right, top] = [width - MARGIN.right, MARGIN.top];
  const [x, y] = [scaleOf(xAxis, left, right), scaleOf(yAxis, bottom, top)];
  const text = (words, at, anchor, more = {}) =>
    svg("text", { x: at[0], y: at[1], "text-anchor": anchor, ...more }, words);
  const rule = (d) => svg("path", { d, class: "rule" });
  const axes = [
    ticksOf(xAxis, (right - left) / 50).map((tick) => [
      rule(`M${x(tick)} ${top}V${bottom}`),
      text(brief(tick, 6), [x(tick), bottom + 14], "middle"),
    ]),
    ticksOf(yAxis, (bottom - top) / 30).map((tick) => [
      rule(`M${left} ${y(tick)}H${right}`),
      text(brief(tick, 6), [left - 5, y(tick) + 4], "end"),
    ]),
    xAxis.label && text(xAxis.label, [(left + right) / 2, height - 4], "middle"),
    yAxis.label &&
      text(yAxis.label, [-(top + bottom) / 2, 11], "middle", { transform: "rotate(-90)" }),
  ];
  const isDefined = (u, v) => Number.isFinite(u + v);
  const tools = {
    line(xs, ys, style) {
      const points = Array.from(xs, (u, i) => [x(u), y(ys[i])]).filter((it) => isDefined(...it));
      return svg("polyline", {
        points: points.flat().map((n) => n.toFixed(1)),
        class: `line ${style}`,
      });
    },
    dot: (u, v, style, r = 4.5) =>
      isDefined(u, v) && svg("circle", { cx: x(u), cy: y(v), r, class: `dot ${style}` }),
    box: (u0, v0, u1, v1, style, opacity = 1) =>
      svg("path", {
        d: `M${x(u0)} ${y(v0)}H${x(u1)}V${y(v1)}H${x(u0)}Z`,
        class: `box ${style}`,
        opacity,
      }),
  };
  return svg("svg", { class: "chart", width, height, role: "img" }, axes, draw(tools));
}

export const legend = (entries) =>
  html(
    "div",
    { class: "keys" },
    entries.map(([name, style]) => html("span", { class: style }, name)),
  );

// A titled card, and a function that puts a chart of the card's width into it.
export function chartCard(title, caption, keys = []) {
  const holder = html("div", { class: "holder" });
  const parts = [html("h3", {}, title), holder, legend(keys), html("figcaption", {}, caption)];
  const plot = (...chartArguments) => {
    const drawn = chart(holder.clientWidth, holder.clientHeight, ...chartArguments);
    drawn.ariaLabel = title;
    holder.replaceChildren(drawn);
  };
  return { card: html("figure", { class: "card" }, parts), plot };
}
