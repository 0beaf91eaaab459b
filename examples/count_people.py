"""Count the people who cross a line, given as x1, y1, x2, y2 in the frame of the tracks.

python3 examples/count_people.py --ros-args -p line:="[2.0, -1.0, 2.0, 1.0]"

Left and right are as seen along the line. On a robot that moves, set `target_frame` to `map`.
"""

from contextlib import suppress

import rclpy
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from sensor_msgs.msg import PointCloud2
from sensor_msgs_py.point_cloud2 import read_points

MARGIN = 0.2  # m past the line, so that someone who sways on it is not counted again and again
MAX_PEOPLE = 1000  # whose last side is remembered


class Counter(Node):
    def __init__(self) -> None:
        super().__init__("count_people")
        any_numbers = ParameterDescriptor(dynamic_typing=True)  # Whole ones too.
        x1, y1, x2, y2 = self.declare_parameter("line", [2.0, -1.0, 2.0, 1.0], any_numbers).value
        self.start, self.span = complex(x1, y1), complex(x2 - x1, y2 - y1)
        self.last: dict[int, complex] = {}  # where each id last stood clear of the line
        self.to_left = self.to_right = 0
        self.create_subscription(PointCloud2, "hor_classifier/tracks", self.count, 100)

    def count(self, tracks: PointCloud2) -> None:
        for person_id, x, y in read_points(tracks)[["id", "x", "y"]].tolist():
            now = (complex(x, y) - self.start) / self.span  # The line now runs from 0 to 1.
            if person_id < 0 or abs(now.imag * self.span) < MARGIN:
                continue
            before, self.last[person_id] = self.last.pop(person_id, now), now
            if before.imag * now.imag < 0:
                crossing = before + (now - before) * before.imag / (before.imag - now.imag)
                if 0 <= crossing.real <= 1:
                    self.to_left += now.imag > 0
                    self.to_right += now.imag < 0
                    print(f"to the left: {self.to_left}  to the right: {self.to_right}", flush=True)
        self.last = dict(list(self.last.items())[-MAX_PEOPLE:])


def main() -> None:
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Counter())


if __name__ == "__main__":
    main()
