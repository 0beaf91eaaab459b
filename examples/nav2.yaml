# Merge into Nav2's default parameters. Its own layers and its scan source stay as they are, so a
# person whom the classifier misses is still avoided, and a silent classifier stops nothing.
hor_classifier:
  ros__parameters:
    target_frame: base_footprint  # a frame on the robot: the costmap measures ranges from it

local_costmap:
  local_costmap:
    ros__parameters:
      plugins: [voxel_layer, people_layer, inflation_layer]  # your own list, and people_layer
      people_layer:
        plugin: nav2_costmap_2d::ObstacleLayer
        observation_sources: scan people
        scan:  # only clears the rings that people have left
          topic: /scan
          data_type: LaserScan
          max_obstacle_height: 2.0
          marking: false
          clearing: true
          # Beams with no return clear too, if the driver gives them as +inf (REP 117).
          inf_is_valid: true
        people:
          topic: /hor_classifier/people_cloud
          data_type: PointCloud2
          max_obstacle_height: 2.0
          marking: true
          clearing: false
          observation_persistence: 0.4  # s; with 0, the last cloud would be marked for ever

collision_monitor:
  ros__parameters:
    observation_sources: [scan, people]
    scan:
      type: scan
      topic: /scan
    people:
      type: pointcloud
      topic: /hor_classifier/people_cloud
      min_height: 0.05
      max_height: 0.5
      # From Jazzy on, a stale source otherwise stops the robot, and this one is withheld while a
      # transform is missing. The last rings then stay for as long as tf2 can place them.
      source_timeout: 0.0
