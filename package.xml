<?xml version="1.0"?>
<?xml-model href="http://download.ros.org/schema/package_format3.xsd" schematypens="http://www.w3.org/2001/XMLSchema"?>
<package format="3">
  <name>hor_classifier</name>
  <version>2.0.0</version>
  <description>Tell people from furniture in 2D laser scans</description>
  <maintainer email="maintainers@example.org">hor_classifier maintainers</maintainer>
  <license>Apache-2.0</license>

  <build_depend>cython3</build_depend>
  <build_depend>python3-dev</build_depend>

  <exec_depend>builtin_interfaces</exec_depend>
  <exec_depend>diagnostic_msgs</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>
  <exec_depend>launch</exec_depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>lifecycle_msgs</exec_depend>
  <exec_depend>nav_msgs</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-yaml</exec_depend>
  <exec_depend>rcl_interfaces</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>ros2launch</exec_depend>
  <exec_depend>rosgraph_msgs</exec_depend>
  <exec_depend>rosidl_runtime_py</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>sensor_msgs_py</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>tf2_msgs</exec_depend>
  <exec_depend>vision_msgs</exec_depend>
  <exec_depend>visualization_msgs</exec_depend>

  <!-- For bags, training and evaluation. classifier_node runs without these. -->
  <exec_depend>python3-joblib</exec_depend>
  <exec_depend>python3-matplotlib</exec_depend>
  <exec_depend>python3-rosbags-pip</exec_depend>
  <exec_depend>python3-sklearn</exec_depend>
  <exec_depend>python3-tqdm</exec_depend>

  <!-- To view a replay, and for Humble's ros2 bag to read the MCAP bags written here. -->
  <exec_depend>rosbag2_storage_mcap</exec_depend>
  <exec_depend>rviz2</exec_depend>

  <test_depend>launch_testing</test_depend>
  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>tf2_ros_py</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
