"""Real nodes, each in a process and a namespace of its own. ROS is imported only once needed."""

import itertools
import math
from contextlib import ExitStack

import numpy as np
import pytest
import yaml

from hor_classifier import Pose
from hor_classifier.recordings import Frame, write_bag
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.scenes import simulate
from hor_classifier.simulation.shapes import box, post

ROOM = box(10, 8, 2 + 0.5j)
NAMESPACES = (f"/test_{number}" for number in itertools.count())


class RunningNode:
    """A classifier_node process, and a `client` in its namespace."""

    def __init__(self, process, client, log):
        self.process, self.client, self._log, self._name = process, client, log, client.peer

    @property
    def log(self):
        return self._log.read_text()

    def listen(self, output, message_type=None):
        from sensor_msgs.msg import PointCloud2

        return self.client.listen(f"{self._name}/{output}", message_type or PointCloud2)

    def publisher(self, topic, message_type, qos=10):
        publisher = self.client.create_publisher(message_type, topic, qos)
        self.client.connect(publisher)
        return publisher

    def play(self, scans, heard):
        """Send each scan once the one before is answered in `heard`, and return the answers."""
        from hor_classifier.ros.client import scan_message

        self.client.connect(self.client.scanner)
        return [self.client.ask(self.client.scanner, scan_message(scan), heard) for scan in scans]

    def call(self, service, service_type, wait=True, **fields):
        caller = self.client.create_client(service_type, f"{self._name}/{service}")
        self.client.wait(caller.service_is_ready, service)
        self.client.handshake()
        future = caller.call_async(service_type.Request(**fields))
        if not wait:
            return future
        self.client.wait(future.done, service)
        return future.result()

    def set(self, wait=True, **values):
        from rcl_interfaces.srv import SetParametersAtomically
        from rclpy.parameter import Parameter

        changes = [
            Parameter(name, value=value).to_parameter_msg() for name, value in values.items()
        ]
        answer = self.call(
            "set_parameters_atomically", SetParametersAtomically, wait, parameters=changes
        )
        return answer.result if wait else answer

    def diagnose(self, accept=lambda status: True):
        """The node's next diagnostic status that is accepted, as a dict."""
        from diagnostic_msgs.msg import DiagnosticArray

        heard = self.client.listen("diagnostics", DiagnosticArray)
        own = f"{self.client.get_namespace()[1:]}/{self._name}: detection"

        def accepted():
            statuses = [
                {"level": s.level, "message": s.message} | {v.key: v.value for v in s.values}
                for array in heard
                for s in array.status
                if s.name == own
            ]
            return next(filter(accept, statuses), None)

        self.client.wait(accepted, "the expected diagnostics")
        return accepted()


@pytest.fixture(scope="session")
def ros():
    pytest.importorskip("rclpy")
    from hor_classifier.ros.client import isolated_ros

    with isolated_ros() as namespace:
        yield namespace


@pytest.fixture
def start_node(ros, tmp_path):
    """`start_node(*ros_args, **parameters)` gives a RunningNode, which must not crash."""
    from hor_classifier.ros.client import Client, node_process

    nodes = []

    def start(*ros_args, name="hor_classifier", **parameters):
        namespace, log = next(NAMESPACES), tmp_path / f"node_{len(nodes)}.log"
        ros_args = [*map(str, ros_args), "-r", f"__node:={name}"]
        for key, value in parameters.items():
            ros_args += ["-p", f"{key}:={yaml.safe_dump([value], default_flow_style=True)[1:-2]}"]
        process = stack.enter_context(
            node_process(namespace, *ros_args, log=stack.enter_context(log.open("w")))
        )
        client = Client(namespace, name)
        stack.callback(client.destroy_node)
        nodes.append(RunningNode(process, client, log))
        return nodes[-1]

    with ExitStack() as stack:
        yield start
    for node in nodes:
        assert "Traceback" not in node.log, node.log
        assert node.process.returncode in (0, 2), node.log


@pytest.fixture
def local_node(ros):
    """A node in this process, served while its client waits. No message to it is ever lost."""
    import rclpy

    from hor_classifier.ros.classifier.node import ClassifierNode
    from hor_classifier.ros.client import GLOBAL_TOPICS, Client

    namespace = next(NAMESPACES)
    remaps = [word for topic in GLOBAL_TOPICS for word in ("-r", f"/{topic}:={topic}")]
    node = ClassifierNode(namespace=namespace, cli_args=["--ros-args", *remaps])
    client = Client(namespace)
    node.trigger_configure()
    node.trigger_activate()
    rclpy.get_global_executor().add_node(node)
    yield RunningNode(None, client, None)
    rclpy.get_global_executor().remove_node(node)
    node.destroy_node()
    client.destroy_node()


@pytest.fixture(scope="session")
def scans():
    """Four seconds of people walking around a driving robot."""
    return [frame.scan for frame in simulate(seed=1, seconds=4.0)]


@pytest.fixture(scope="session")
def expect():
    """`expect(scans, model, ...)` gives Detector's results for scans as the wire delivers them."""
    from dataclasses import replace

    from hor_classifier import Detector

    def on_the_wire(scan):
        names = ("angle_min", "angle_increment", "range_min", "range_max", "time_increment")
        return replace(scan, **{name: float(np.float32(getattr(scan, name))) for name in names})

    def results(scans, model="default", prior=None):
        detector = Detector.load(model, prior)
        return [detector.detect(on_the_wire(scan)) for scan in scans]

    return results


@pytest.fixture(scope="session")
def assert_posteriors():
    """`assert_posteriors(clouds, results)` holds if each cloud carries its result's numbers."""
    from hor_classifier.perception.cloud import read_cloud
    from hor_classifier.perception.scan import stamp_of

    def check(clouds, results):
        for cloud, result in zip(clouds, results, strict=True):
            points, segments = read_cloud(cloud), result.segments
            assert stamp_of(cloud) == result.observation.stamp_ns
            assert cloud.header.frame_id == result.observation.frame_id
            expected = {"x": segments.x, "y": segments.y, "log_odds": segments.log_odds}
            expected |= {"p_person": segments.probability, "p_non_person": 1 - segments.probability}
            for name, values in expected.items():
                np.testing.assert_allclose(points[name], values, rtol=1e-6, atol=1e-6, err_msg=name)

    return check


@pytest.fixture(scope="session")
def bag(tmp_path_factory):
    """A labelled recording, under a name that needs quoting."""
    write_bag(path := tmp_path_factory.mktemp("bags") / "room #1", simulate(seed=1, seconds=10.0))
    return path


@pytest.fixture(scope="session")
def walkers():
    """`walkers(seconds, *paths)` gives frames of round shins that stride along paths, at 10 Hz.

    A path gives a place for each time, or None. The robot drives along x at `speed`.
    """
    scanner = Scanner()

    def film(seconds, *paths, speed=0.0, room=ROOM):
        rng = np.random.default_rng(0)
        for time in np.arange(0, seconds, 0.1).tolist():
            robot, parts = Pose(speed * time), [room]
            for path in paths:
                if (place := path(time)) is not None:
                    step = ((path(time + 0.1) or place) - place) / 0.1
                    across = 1j * step / abs(step) if step else 1j
                    leg = 0.1 * across + 0.15 * step * math.sin(math.tau * time)
                    parts += [post(0.06, place + leg), post(0.06, place - leg)]
            ranges, _ = scanner.cast(robot.inverse().apply(np.concatenate(parts)))
            yield Frame(scanner.scan(scanner.measure(ranges, rng), time), odometry=robot)

    return film


@pytest.fixture
def replay():
    """`with replay(node, bag, *ros_args)` runs a player_node beside that node."""
    pytest.importorskip("tf2_msgs")
    pytest.importorskip("rosidl_runtime_py")
    from hor_classifier.ros.client import node_process

    def start(node, bag, *ros_args):
        arguments = [node.client.get_namespace(), "-p", f"bag:='{bag}'", *ros_args]
        return node_process(*arguments, program=["-m", "hor_classifier.ros", "player_node"])

    return start
