// The lists of events. Each has a picture and a cause, and a click takes the player there.

import { byId, clock, counted, fill, html } from "dom";
import { icon } from "glyphs";
import { causeOf } from "reasons";
import { distance, findPick, pickOf, readScan } from "scan";
import { drawScene } from "scene";
import { navigate, nearest, state, watch } from "state";
import { report } from "unpack";

const TITLES = {
  alone: report.models.length > 2 ? "Disputed reports of" : "Reported only by",
  miss: "Worst misses",
  alarm: "Worst false alarms",
  switch: "Id switches",
  person: "Longest tracks",
};
const ALONE = { hit: "A hit", alarm: "A false alarm", unscored: "Not scored" };
const THUMBNAIL_REACH = 0.8; // m
const EVENT_REACH = 2.5; // m

const chosen = report.thresholds[report.threshold];

function words(kind, scan, thing) {
  const why = causeOf(scan, thing);
  if (kind === "person") return { gist: thing.id < 0 ? "Person" : `Track ${thing.id}` };
  if (kind === "alone") return { gist: ALONE[thing.verdict] };
  return why ?? { gist: `Now track ${thing.person.id}` };
}

function card(model, kind, event) {
  const recording = report.recordings[event.recording];
  const position = nearest(recording.index, event.scan);
  const scan = readScan(event.recording, model, position, chosen);
  const pick = pickOf(model, {
    ...event,
    kind: ["miss", "switch"].includes(kind) ? "label" : "person",
  });
  const thing = findPick(scan, pick);
  const { gist, detail = "" } = words(kind, scan, thing);
  const extent =
    counted(event.scans, "scan") + (event.episodes > 1 ? `, ${event.episodes} times` : "");
  const where = `${clock(recording.seconds[position])} · ${distance(event).toFixed(1)} m`;
  const canvas = html("canvas");
  const open = () => {
    const view = { x: event.x, y: event.y, reach: EVENT_REACH };
    navigate({ recording: event.recording, position, pick, view });
    byId("player").scrollIntoView({ block: "nearest" });
  };
  const title = `${recording.name}, scan ${recording.number[position]}. ${detail}`;
  const lines = [
    report.recordings.length > 1 && recording.name,
    where,
    kind !== "switch" && extent,
  ];
  const text = [html("b", {}, gist), lines.map((line) => line && html("small", {}, line))];
  const button = html(
    "button",
    { class: "event", title, onclick: open },
    canvas,
    html("span", {}, text),
  );
  // Drawn once it has a size, so that the page is not laid out anew for each picture.
  const closeUp = { ...event, reach: THUMBNAIL_REACH };
  new ResizeObserver(() => drawScene(canvas, scan, closeUp, null, true)).observe(canvas);
  const isOpen = () => state.recording === event.recording && state.position === position;
  return { button, mark: () => (button.ariaCurrent = isOpen()) };
}

export function startEvents() {
  const lists = report.lists.map(({ model, kind, events }) => ({
    model,
    kind,
    cards: events.map((event) => card(model, kind, event)),
  }));
  const sections = lists.map(({ model, kind, cards }) => {
    const name = html("small", { class: `model-${model}` }, report.models[model].name);
    return html(
      "section",
      { "data-kind": kind },
      html("h3", {}, icon(kind), TITLES[kind], report.models.length > 1 && name),
      cards.length
        ? html(
            "div",
            {},
            cards.map(({ button }) => button),
          )
        : html("p", {}, "None."),
    );
  });
  fill(byId("events"), sections, html("p", {}, `Listed at threshold ${chosen}.`));
  const cards = lists.flatMap((list) => list.cards);
  watch(["recording", "position"], () => cards.forEach(({ mark }) => mark()));
}
