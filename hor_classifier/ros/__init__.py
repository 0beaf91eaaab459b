"""The ROS 2 nodes and their message conversion: the only importer of rclpy."""
