"""Follow one person. Take their id from `hor-classifier watch`.

ros2 launch hor_classifier classifier.launch.py target_frame:=base_link
python3 examples/follow_person.py --ros-args -p person:=7

It avoids no obstacles: send its `cmd_vel` through a collision monitor. That is a Twist, which a
base that takes TwistStamped, as is usual from Kilted on, needs converted.
"""

import math
import signal
import time
from contextlib import suppress

import rclpy
from geometry_msgs.msg import Twist
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import PointCloud2
from sensor_msgs_py.point_cloud2 import read_points

DISTANCE = 1.0  # m to keep
MAX_SPEED, MAX_TURN = 0.6, 1.0  # m/s and rad/s
PATIENCE = 0.5  # s without sight of them, after which the robot stops


class Follower(Node):
    def __init__(self) -> None:
        super().__init__("follow_person")
        self.declare_parameter("person", -1)  # `ros2 param set` chooses another.
        self.frame = self.declare_parameter("frame", "base_link").value
        self.command, self.seen_at = Twist(), -math.inf
        self.wheels = self.create_publisher(Twist, "cmd_vel", 1)
        self.create_subscription(PointCloud2, "hor_classifier/tracks", self.steer, 1)

    def steer(self, tracks: PointCloud2) -> None:
        if tracks.header.frame_id != self.frame:
            self.get_logger().error(f"set the classifier's target_frame to {self.frame}", once=True)
            return
        self.command = Twist()
        for person_id, x, y, unseen in read_points(tracks)[["id", "x", "y", "unseen"]].tolist():
            if person_id == self.get_parameter("person").value >= 0:
                bearing, gap = math.atan2(y, x), max(math.hypot(x, y) - DISTANCE, 0.0)
                self.command.linear.x = min(gap, MAX_SPEED) * max(math.cos(bearing), 0.0)
                self.command.angular.z = min(max(2 * bearing, -MAX_TURN), MAX_TURN)
                self.seen_at = time.monotonic() - unseen

    def drive(self) -> None:
        """Also called when no tracks come, so that a silent classifier stops the robot."""
        is_lost = time.monotonic() - self.seen_at > PATIENCE
        self.wheels.publish(Twist() if is_lost else self.command)


def main() -> None:
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)  # ROS must outlast Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    follower = Follower()
    with suppress(KeyboardInterrupt):
        while True:
            rclpy.spin_once(follower, timeout_sec=0.1)
            follower.drive()
    follower.wheels.publish(Twist())
    time.sleep(0.2)  # for that to be delivered


if __name__ == "__main__":
    main()
