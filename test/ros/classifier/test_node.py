import signal
import time
from pathlib import Path

import pytest

pytest.importorskip("rclpy")

from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState, GetState
from rcl_interfaces.srv import DescribeParameters

from hor_classifier.perception.scan import stamp_of
from hor_classifier.ros.client import scan_message


def change(node, transition):
    succeeded = node.call("change_state", ChangeState, transition=Transition(id=transition)).success
    return succeeded, node.call("get_state", GetState).current_state.label


def await_graph(node, outputs, inputs):
    client, namespace = node.client, node.client.get_namespace()
    client.wait(
        lambda: (
            client.count_publishers(f"{namespace}/hor_classifier/posteriors") == outputs
            and client.count_subscribers(f"{namespace}/scan") == inputs
        ),
        f"{outputs} publishers and {inputs} subscribers",
    )


def test_every_lifecycle_transition(start_node, scans, expect, assert_posteriors):
    node = start_node(autostart=False)
    assert change(node, Transition.TRANSITION_ACTIVATE) == (False, "unconfigured")
    for model in "default", "single_scan":
        assert node.set(model_file=model, transform_timeout=0.1).successful
        assert change(node, Transition.TRANSITION_CONFIGURE) == (True, "inactive")
        await_graph(node, outputs=1, inputs=0)
        assert change(node, Transition.TRANSITION_ACTIVATE) == (True, "active")
        assert change(node, Transition.TRANSITION_CONFIGURE) == (False, "active")
        heard = node.play(scans[:3], node.listen("posteriors"))
        assert_posteriors(heard, expect(scans[:3], model))
        assert change(node, Transition.TRANSITION_DEACTIVATE) == (True, "inactive")
        await_graph(node, outputs=1, inputs=0)
        assert change(node, Transition.TRANSITION_CLEANUP) == (True, "unconfigured")
        await_graph(node, outputs=0, inputs=0)
    assert change(node, Transition.TRANSITION_UNCONFIGURED_SHUTDOWN) == (True, "finalized")


def test_shutdown_releases_an_active_node(start_node):
    node = start_node()
    await_graph(node, outputs=1, inputs=1)
    assert change(node, Transition.TRANSITION_ACTIVE_SHUTDOWN) == (True, "finalized")
    await_graph(node, outputs=0, inputs=0)


def test_a_failed_configure_can_be_put_right(start_node):
    node = start_node(autostart=False, model_file="absent.yaml")
    assert change(node, Transition.TRANSITION_CONFIGURE) == (False, "unconfigured")
    assert "absent.yaml" in node.log
    assert node.set(model_file="naive_bayes").successful
    assert change(node, Transition.TRANSITION_CONFIGURE) == (True, "inactive")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_signals_under_load_end_the_node_cleanly(start_node, scans, number):
    node = start_node()
    node.play(scans[:1], node.listen("posteriors"))
    for scan in scans:
        node.client.scanner.publish(scan_message(scan))
    while node.process.poll() is None:  # A terminal and `ros2 launch` each send their own.
        node.process.send_signal(number)
        time.sleep(0.02)
    assert node.process.returncode == 0


def test_a_model_swap_under_load_loses_no_scan(start_node, scans, expect, assert_posteriors):
    node = start_node(model_file="single_scan")
    heard = node.listen("posteriors")
    node.play(scans[:1], heard)
    for number, scan in enumerate(scans[1:]):
        node.client.scanner.publish(scan_message(scan))
        if number == 10:
            swap = node.set(wait=False, model_file="naive_bayes")
        time.sleep(0.025)
    node.client.wait(lambda: swap.done() and len(heard) == len(scans), "every answer")
    node.play(scans[:1], heard)
    assert [stamp_of(cloud) for cloud in heard[:-1]] == [scan.stamp_ns for scan in scans]
    assert_posteriors(heard[:5], expect(scans[:5], "single_scan"))
    assert_posteriors(heard[-1:], expect(scans[:1], "naive_bayes"))
    assert node.diagnose()["model"].startswith("naive_bayes")


def test_a_bad_change_is_refused_and_a_good_one_applies(
    start_node, scans, expect, assert_posteriors, tmp_path
):
    node = start_node(model_file="single_scan")
    damaged = tmp_path / "damaged.yaml"
    damaged.write_text("/**: [")
    for values, reason in [
        ({"model_file": str(damaged), "prior": 0.5}, "damaged.yaml"),
        ({"min_probability": 1.5}, "out of range"),
        ({"min_probability": 2}, "must be between 0 and 1"),
        ({"prior": "high"}, "must be a number"),
        ({"prior": float("nan")}, "out of range"),
        ({"target_frame": "odom"}, "only while the node is unconfigured"),
    ]:
        result = node.set(**values)
        assert (result.successful, reason in result.reason) == (False, True), result.reason
    heard, tracks = node.listen("posteriors"), node.listen("tracks")
    assert_posteriors(node.play(scans[:2], heard), expect(scans[:2], "single_scan"))

    assert node.set(prior=0.3, min_probability=0).successful
    expected = expect(scans[:2], "single_scan", prior=0.3)
    assert_posteriors(node.play(scans[:2], heard), expected)
    node.client.wait(lambda: len(tracks) == 4, "the tracks")
    assert tracks[-1].width == len(expected[-1].people)


def test_parameters_describe_themselves_and_slips_are_pointed_out(start_node, tmp_path):
    (path := tmp_path / "robot.yaml").write_text("hor_classifier:\n  ros__parameters: {prior: 0.5}")
    node = start_node("--params-file", path, min_probabilty=0.2)
    answer = node.call("describe_parameters", DescribeParameters, names=["transform_timeout"])
    (limits,) = answer.descriptors[0].floating_point_range
    assert "Seconds" in answer.descriptors[0].description
    assert (limits.from_value, limits.to_value) == (0, 2)
    assert "did you mean min_probability" in node.log
    assert "does not apply in a namespace" in node.log


def test_two_instances_side_by_side(start_node, scans, expect, assert_posteriors):
    nodes = {model: start_node(model_file=model) for model in ("default", "naive_bayes")}
    heard = {model: node.listen("posteriors") for model, node in nodes.items()}
    for part in scans[:5], scans[5:10]:
        for model, node in nodes.items():
            node.play(part, heard[model])
    for model in nodes:
        assert_posteriors(heard[model], expect(scans[:10], model))


def test_the_node_loads_no_training_library_and_no_blas_threads(start_node, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    free = start_node()
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    limited = start_node()
    threads = []
    for node in free, limited:
        node.diagnose()
        assert "sklearn" not in Path(f"/proc/{node.process.pid}/maps").read_text()
    for node in free, limited:
        names = [task.read_text() for task in Path(f"/proc/{node.process.pid}").glob("task/*/comm")]
        threads.append(sum(name.startswith("python") for name in names))
    assert threads[0] == threads[1]
