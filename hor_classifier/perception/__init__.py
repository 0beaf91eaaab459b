"""From a scan to segments, features, people and tracks. Knows nothing of ROS or files."""
