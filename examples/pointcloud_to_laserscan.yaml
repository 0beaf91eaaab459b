# A scan of legs from a level 3D lidar 0.6 m above the floor. Heights are from the lidar.
#   ros2 run pointcloud_to_laserscan pointcloud_to_laserscan_node --ros-args \
#       --params-file examples/pointcloud_to_laserscan.yaml -r cloud_in:=/velodyne_points
pointcloud_to_laserscan:
  ros__parameters:
    min_height: -0.45        # 0.15 m up: clear of the floor
    max_height: -0.1         # 0.5 m up: below hands and table tops, and tall enough to hold a ring
    angle_increment: 0.0087  # 0.5°; a step finer than the lidar's own leaves holes
    range_min: 0.3           # beyond the robot's own body
    range_max: 20.0
