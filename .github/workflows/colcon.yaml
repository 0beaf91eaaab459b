name: colcon

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy, kilted, lyrical]
    container: ros:${{ matrix.distro }}-ros-base
    env:
      PIP_BREAK_SYSTEM_PACKAGES: "1" # rosdep installs rosbags with pip
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          path: src/hor_classifier
      - name: Install dependencies
        run: |
          apt-get update
          apt-get install -y python3-pip
          rosdep update --rosdistro "$ROS_DISTRO"
          rosdep install --from-paths src --ignore-src -y --skip-keys rviz2
      - name: Build and test
        run: |
          # shellcheck source=/dev/null
          source "/opt/ros/$ROS_DISTRO/setup.bash"
          colcon build
          colcon test --event-handlers console_direct+ --return-code-on-test-failure
