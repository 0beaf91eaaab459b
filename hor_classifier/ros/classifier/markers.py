"""People as RViz draws them."""

from __future__ import annotations

from builtin_interfaces.msg import Duration
from geometry_msgs.msg import Pose, Vector3
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from hor_classifier.ros.classifier.report import BODY_HEIGHT, BODY_RADIUS, Findings

MIN_ARROW_SPEED = 0.15  # m/s: a slower person is standing
LIFETIME = Duration(sec=2)  # Clears the last people when the scans stop.
COLOUR = ColorRGBA(r=1.0, g=0.5, b=0.1, a=0.7)
BODY = Vector3(x=2 * BODY_RADIUS, y=2 * BODY_RADIUS, z=BODY_HEIGHT)
LETTERS = Vector3(z=0.25)


def markers(findings: Findings) -> MarkerArray:
    """A body, a label and a second's walk for each person, after deleting the earlier ones."""
    header = findings.people_header
    drawn = [Marker(header=header, action=Marker.DELETEALL)]

    def draw(name: str, shape: int, pose: Pose, scale: Vector3, text: str = "") -> None:
        look = {"type": shape, "pose": pose, "scale": scale, "color": COLOUR, "text": text}
        drawn.append(Marker(header=header, ns=name, id=len(drawn), lifetime=LIFETIME, **look))

    for person in findings.people:
        label = f"#{person.id}:" * (person.id >= 0) + f"{person.probability:.0%}"
        draw("body", Marker.CYLINDER, person.pose(BODY_HEIGHT / 2), BODY)
        draw("label", Marker.TEXT_VIEW_FACING, person.pose(BODY_HEIGHT + 0.2), LETTERS, label)
        if (speed := abs(person.velocity)) > MIN_ARROW_SPEED:
            draw("velocity", Marker.ARROW, person.pose(), Vector3(x=speed, y=0.08, z=0.08))
    return MarkerArray(markers=drawn)
