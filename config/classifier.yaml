# The parameters of classifier_node, at their defaults. Copy this file, edit it, and pass it on:
#   ros2 launch hor_classifier classifier.launch.py params_file:=my_robot.yaml
# The key /** reaches the node under any name and in any namespace.
/**:
  ros__parameters:
    # These three can change while the node runs.
    model_file: ""          # a path, or default, single_scan or naive_bayes; empty means default
    min_probability: 0.5    # lower it to miss fewer people, raise it for fewer false alarms
    prior: 0.0              # share of segments that belong to people; 0 keeps the model's

    input: scan             # or features, to classify another node's ~/features
    scan_topics: [scan]     # several scanners need a target_frame to be fused
    features_topic: features

    odom_frame: odom        # wheel odometry, if the transforms have it; "" uses none
    target_frame: ""        # such as odom or base_link; empty needs no transforms
    transform_timeout: 0.2  # seconds for which a scan waits for a late transform
    map_topic: ""           # such as map, to count mapped obstacles against a person
    map_trust: 6.0          # log-odds against a segment on a mapped obstacle

    robot_radius: 0.8       # metres from the scanner within which a post may be the robot's own
    memory: 6.0             # seconds for which someone out of sight keeps their id

    autostart: true         # false leaves the transitions to a lifecycle manager
