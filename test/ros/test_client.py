import os

import pytest

pytest.importorskip("rclpy")

from hor_classifier.ros.client import DOMAINS, isolated_environment


@pytest.mark.parametrize("distro", ["humble", "jazzy"])
def test_a_robots_domain_and_peers_are_avoided(monkeypatch, distro):
    monkeypatch.setenv("ROS_DISTRO", distro)
    monkeypatch.setenv("ROS_STATIC_PEERS", "robot")
    for domain in DOMAINS:
        monkeypatch.setenv("ROS_DOMAIN_ID", str(domain))
        environment = os.environ | isolated_environment()
        assert int(environment["ROS_DOMAIN_ID"]) not in (0, domain)
    assert environment["ROS_STATIC_PEERS"] == ""
    assert isolated_environment().get("ROS_LOCALHOST_ONLY") == ("1" if distro == "humble" else None)


def test_a_started_node_has_no_topic_outside_its_namespace(start_node):
    node = start_node(use_sim_time=True)
    node.diagnose()
    client, namespace = node.client, node.client.get_namespace()
    topics = client.get_subscriber_names_and_types_by_node(client.peer, namespace)
    topics += client.get_publisher_names_and_types_by_node(client.peer, namespace)
    outside = {name for name, _ in topics if not name.startswith(namespace)}
    assert outside == {"/parameter_events", "/rosout"}
