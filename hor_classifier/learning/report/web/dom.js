// Making elements and wording numbers. Text only ever enters the page as text nodes.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Replaces an element's children, leaving out those that are false, null or empty.
export const fill = (element, ...children) => element.replaceChildren(...present(children));

const colours = new Map();

export function colour(name) {
  if (!colours.has(name)) {
    colours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`));
  }
  return colours.get(name);
}

// Clears a canvas, and gives a pen that draws on it in CSS pixels.
export function penOf(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return { pen, width, height };
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const logistic = (logOdds) => 1 / (1 + Math.exp(-logOdds));

// The item with the least `cost`, if any costs less than `limit`.
export function least(items, cost, limit = Infinity) {
  let best = null;
  for (const item of items) if (cost(item) < limit) [best, limit] = [item, cost(item)];
  return best;
}

export const fixed = (value, digits) => (Number.isFinite(value) ? value.toFixed(digits) : "–");
export const brief = (value, digits = 2) => String(Number(value.toPrecision(digits)));
export const whole = (value) => Math.round(value).toLocaleString("en");
export const counted = (count, one, many = `${one}s`) =>
  `${whole(count)} ${Math.round(count) === 1 ? one : many}`;

export function clock(seconds, digits = 1) {
  const rounded = Number(seconds.toFixed(digits));
  const rest = (rounded % 60).toFixed(digits).padStart(digits ? 3 + digits : 2, "0");
  return `${Math.floor(rounded / 60)}:${rest}`;
}
