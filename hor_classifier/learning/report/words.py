"""Plain words for the features of segments and the cues of people."""

from __future__ import annotations

from dataclasses import fields

from hor_classifier.model import Model

# Name: what it measures, and its unit. The page gives a share in per cent.
FEATURE_WORDS = {
    "range": ("distance from the scanner", "m"),
    "spacing": ("gap between beams", "m"),
    "width": ("width", "m"),
    "breadth": ("breadth across the view", "m"),
    "thickness": ("thickness", "m"),
    "stoutness": ("thickness for its width", ""),
    "bulge": ("bulge towards the scanner", "m"),
    "body_bulge": ("bulge, if torso-sized", "m"),
    "depth": ("depth from end to end", "m"),
    "jump_min": ("lesser step to the background", "m"),
    "jump_max": ("greater step to the background", "m"),
    "front_breadth": ("breadth, if it stands clear", "m"),
    "inner_breadth": ("breadth that is certain", "m"),
    "cylinder": ("likeness to a bin or pillar", "share"),
    "partner_distance": ("distance to a second leg", "m"),
    "pair_breadth": ("breadth of both legs", "m"),
    "partner_bulge": ("bulge of the second leg", "m"),
    "legs_near": ("leg-sized things nearby", ""),
    "clearance": ("free room around it", "m"),
    "stance": ("likeness to a pair of legs", "share"),
    "open_stance": ("pair of legs in the open", ""),
    "lone_leg": ("likeness to a single leg", "share"),
    "wall_offset": ("distance from a wall", "m"),
    "standoff": ("step to what is behind both legs", "m"),
    "open_pair": ("free room around two legs", "m"),
    "open_body": ("free room around a torso", "m"),
    "abreast": ("sideways gap to the second leg", "m"),
    "partner_slant": ("slant of the second leg", ""),
    "thin_pair": ("free room around two ankles", "m"),
    "flat_pair": ("likeness of the pair to one panel", "share"),
    "line_offset": ("distance from its neighbours' line", "m"),
    "was_free": ("place was empty before", "share"),
    "was_clear": ("place was empty or silent before", "share"),
    "was_occupied": ("place was taken before", "share"),
    "unmoved": ("stillness", "share"),
    "beside_free": ("movement of the other leg", "share"),
    "carried": ("distance carried by the robot", "m"),
    "escorting": ("a torso that keeps pace with the robot", "share"),
    "frozen_stride": ("stillness, a long step apart", "share"),
    "count": ("number of points", ""),
    "spread": ("spread of its points", "m"),
    "linearity": ("departure from a line", "m"),
    "circularity": ("departure from a circle", "m"),
    "radius": ("radius", "m"),
    "curvature": ("curvature", "rad/m"),
    "inscribed_angle": ("flatness of its arc", "rad"),
}


def feature_words(name: str, is_from_scans: bool = True) -> dict[str, str]:
    """A table's own column keeps its name: its `width` need not be a segment's."""
    words, unit = FEATURE_WORDS.get(name, (name, "")) if is_from_scans else (name, "")
    return {"name": name, "words": words, "unit": unit}


def cue_words(model: Model) -> list[str]:
    """For each of the cues of the model's people."""
    stage = model.tracking or model.grouping
    cues = fields(stage.weights) if stage else ()
    return [cue.metadata["meaning"] or cue.name.replace("_", " ") for cue in cues]
