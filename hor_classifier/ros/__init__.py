"""The ROS 2 nodes and their message conversion: the only importer of rclpy."""

import signal

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM)
