// Why a thing was judged as it was: what added to its log-odds, and the cause of an error in words.

import { brief, least, logistic, sum } from "dom";
import { distance, rowsOf } from "scan";
import { report } from "unpack";

export const START = "before any evidence";
const ROUNDING = 0.15; // log-odds: features travel as bytes, so effects add up to within this
const TURN = 2 * Math.PI;
const BODY_RADIUS = 0.25; // m
const WIDEST = 0.7; // m: a wider segment is more than a person
const BESIDE = 1; // m: a report this near to a person is taken to be of them

const metres = (length) => `${length.toFixed(length < 1 ? 2 : 1)} m`;
const quantity = (value, unit) =>
  unit === "share" ? `${Math.round(100 * value)}%` : `${brief(+value.toFixed(3))} ${unit}`.trim();
const byEffect = (a, b) => b.effect - a.effect;

function withRest(terms, logOdds, words) {
  const effect = logOdds - sum(terms.map((term) => term.effect));
  return Math.abs(effect) > ROUNDING ? [...terms, { words, effect }] : terms;
}

// Terms {words, value, effect} that add up to the segment's log-odds.
export function segmentTerms(scan, segment) {
  const { explanation, segmentFeatures } = report.models[scan.model];
  const terms = segmentFeatures.map(({ code, value, effect }, column) => {
    const [{ name, words, unit }, level] = [explanation.features[column], code[segment.featureRow]];
    return { name, words, value: quantity(value[level], unit), effect: effect[level] };
  });
  terms.push({ words: START, effect: explanation.baseline });
  return withRest(terms, segment.logOdds, "features acting together").sort(byEffect);
}

export function personTerms({ run }, person) {
  const terms = run.cues.map((words, cue) => ({ words, effect: person[`cue${cue}`] }));
  return withRest(terms, person.logOdds, "doubt that anyone is there, and the prior").sort(
    byEffect,
  );
}

// A sentence with the two terms that spoke most for (`sign` 1) or against (-1).
function strongest(terms, sign) {
  const listed = (sign > 0 ? terms : terms.toReversed())
    .filter(({ words, effect }) => words !== START && effect * sign > ROUNDING)
    .slice(0, 2)
    .map(({ words, value }) => (value ? `${words} (${value})` : words));
  return listed.length ? ` ${sign > 0 ? "For" : "Against"}: ${listed.join("; ")}.` : "";
}

const likeliest = (segments) => least(segments, ({ logOdds }) => -logOdds);
const cause = (gist, detail) => ({ gist, detail });

function whyNoReturns({ beams }, label) {
  const range = distance(label);
  const bearing = Math.atan2(label.y, label.x);
  const aside = (beam) => Math.abs(((beam.bearing - bearing + 1.5 * TURN) % TURN) - TURN / 2);
  const aimed = beams.filter((beam) => aside(beam) <= Math.atan2(BODY_RADIUS, range));
  const share = (test) => aimed.filter(test).length / aimed.length;
  if (!aimed.length) return cause("Out of view", "No beam points at this place.");
  if (share((beam) => beam.range && beam.range < range) >= 0.5) {
    return cause("Hidden", "No laser points here: something nearer is in the way.");
  }
  if (share((beam) => !beam.range) >= 0.5) {
    return cause("No return", "The beams came back empty: dark cloth, too far, or a wrong label.");
  }
  return cause("Nothing there", "The beams pass through this place. The label may be wrong.");
}

function whyMissed(scan, label) {
  const { person: reach, match } = report.lengths;
  const near = scan.beams.filter((beam) => beam.range && distance(beam, label) <= reach);
  if (!near.length) return whyNoReturns(scan, label);

  const reported = scan.people.filter(({ verdict }) => verdict !== "doubt");
  const rival = least(reported, (person) => distance(person, label), BESIDE);
  if (rival?.label < 0) {
    const gap = `${metres(distance(rival, label))} from the label`;
    return cause("Misplaced", `A person is reported ${gap}; a hit must be within ${match} m.`);
  }
  const segments = [...new Set(near.map((beam) => scan.segments[beam.segment]))].filter(Boolean);
  if (!segments.length) {
    return cause(
      "Too few points",
      `Its ${near.length} returns make no segment wide enough to score.`,
    );
  }
  const best = likeliest(segments);
  const width = distance(best.beams[0], best.beams.at(-1));
  const looks = logistic(best.logOdds).toFixed(2);
  if (best.person && best.person !== label.person && best.person.verdict !== "doubt") {
    return cause("Taken for a neighbour", "Its likeliest segment went to the person beside it.");
  }
  if (width > WIDEST && best.beams.some((beam) => distance(beam, label) > reach)) {
    return cause(
      "Merged with something",
      `Its returns are part of a segment ${metres(width)} wide.`,
    );
  }
  if (best.logOdds < 0) {
    const against = strongest(segmentTerms(scan, best), -1);
    return cause("Looks like furniture", `Its best segment scores ${looks}.${against}`);
  }
  const but = `Its best segment scores ${looks}, but`;
  if (!label.person) return cause("No candidate", `${but} no person was made of it.`);
  const total = label.person.probability.toFixed(2);
  const against = strongest(personTerms(scan, label.person), -1);
  return cause("Doubted as a whole", `${but} the person only ${total}.${against}`);
}

function whyFalse(scan, person) {
  const label = least(scan.labels, (each) => distance(each, person), BESIDE);
  const best = likeliest(person.segments);
  if (!best) return cause("Track runs on", "Nothing is seen here, but the track has not ended.");
  const gap = label && metres(distance(label, person));
  if (label?.verdict === "miss") {
    return cause(
      "Misplaced",
      `It is ${gap} from a label; a hit must be within ${report.lengths.match} m.`,
    );
  }
  const looks = `Its best segment scores ${logistic(best.logOdds).toFixed(2)}`;
  if (label) return cause("Beside a person", `It is ${gap} from a labelled person. ${looks}.`);
  if (person.id >= 0 && best.logOdds < Math.min(person.logOdds, 0)) {
    return cause("Carried by its track", `${looks}.${strongest(personTerms(scan, person), 1)}`);
  }
  return cause("Looks like a person", `${looks}.${strongest(segmentTerms(scan, best), 1)}`);
}

// The id under which a labelled person was last found, among the scans that the page holds.
function formerId({ recording, run, position, threshold }, label) {
  for (let at = position - 1; at >= 0; at--) {
    const index = rowsOf(recording.labels, at).findIndex(({ id }) => id === label.id);
    const isTheirs = (each) => each.label === index && each.counts && each.probability >= threshold;
    const person = index >= 0 && rowsOf(run.people, at).find(isTheirs);
    if (person) return person.id;
  }
  return null;
}

function whySwitched(scan, label) {
  const former = label.id >= 0 && label.person?.verdict === "hit" ? formerId(scan, label) : null;
  if (former === null || former === label.person.id) return null;
  const old = scan.people.find(({ id }) => id === former);
  const fate = old ? `goes on, ${metres(distance(old, label))} away` : "has ended";
  return cause(`Track ${former} became ${label.person.id}`, `The old track ${fate}.`);
}

// {gist, detail} for a miss, a false alarm or an id switch; otherwise null.
export function causeOf(scan, thing) {
  if (thing.verdict === "miss") return whyMissed(scan, thing);
  if (thing.verdict === "alarm") return whyFalse(scan, thing);
  return thing.kind === "label" ? whySwitched(scan, thing) : null;
}
