// Starts each part of the page.

import { startCurves } from "curves";
import { byId, fill, html } from "dom";
import { startEvents } from "events";
import { startFeatures } from "features";
import { key } from "glyphs";
import { startInspector } from "inspector";
import { startPanes } from "panes";
import { startPlayback } from "playback";
import { startSummary } from "summary";
import { startTables } from "tables";
import { startTimeline } from "timeline";
import { report } from "unpack";

const KEYBOARD =
  "Space plays · ← → step, ten with Shift · N and P skip · + − 0 zoom · W A S D pan · " +
  "[ ] set the threshold · Esc lets go";

function startLegend() {
  const kinds = report.isLabelled ? ["hit", "miss", "alarm", "unscored", "label"] : ["person"];
  if (report.models.length > 1) kinds.push("alone");
  const ground = "white: where beams passed" + (report.isLabelled ? "; hatched: not labelled" : "");
  const help = html("p", { id: "keyboard" }, KEYBOARD);
  fill(byId("legend"), [...kinds, "doubt"].map(key), html("span", {}, ground), help);
}

document.querySelector("main").hidden = false;
startSummary();
if (report.recordings.length) {
  startLegend();
  startPanes();
  startPlayback();
  startTimeline();
  startInspector();
  startEvents();
} else byId("viewer").remove();
// What lies below the first screen waits until that is drawn.
await new Promise((resolve) => setTimeout(resolve));
startTables();
startCurves();
startFeatures();
byId("loading").remove();
