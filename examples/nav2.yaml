# Merge into your Nav2 parameters. The raw scan stays an obstacle source, so a person whom the
# classifier misses is still avoided; the people are added beside it.
hor_classifier:
  ros__parameters:
    target_frame: base_footprint  # a frame on the robot: the costmap measures ranges from it

local_costmap:
  local_costmap:
    ros__parameters:
      plugins: [obstacle_layer, inflation_layer]
      obstacle_layer:
        plugin: nav2_costmap_2d::ObstacleLayer
        observation_sources: scan people
        scan:
          topic: /scan
          data_type: LaserScan
          max_obstacle_height: 2.0
          marking: true
          clearing: true
        people:
          topic: /hor_classifier/people_cloud
          data_type: PointCloud2
          max_obstacle_height: 2.0
          marking: true
          clearing: false  # the scan clears the cells that a person has left
      inflation_layer:
        plugin: nav2_costmap_2d::InflationLayer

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
