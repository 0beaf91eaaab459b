"""The classifier node's latency and load, beside those of a node that only echoes. Linux only."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from threading import Thread
from typing import Any

import numpy as np
from geometry_msgs.msg import PoseArray, TransformStamped
from sensor_msgs.msg import LaserScan, PointCloud2

from hor_classifier import Detector, Scan
from hor_classifier.ros.client import CLASSIFIER, Client, isolated_ros, node_process, scan_message
from hor_classifier.simulation.scenes import simulate

RATE, TF_RATE = 40.0, 100.0  # Hz
ECHO = (str(Path(__file__).with_name("echo_node.py")),)


def measure(rounds: int = 5, seconds: float = 6.0) -> dict[str, float]:
    """The least of each figure over a few rounds, as a shared machine changes speed."""
    played = list(islice(looped(walkers()), round(seconds * RATE)))
    taken = [_measure_once(played) for _ in range(rounds)]
    return {name: min(figures[name] for figures in taken) for name in taken[0]}


def _measure_once(played: list[Scan]) -> dict[str, float]:
    """Median times in µs and loads in % of a core, at 40 Hz and with scans back to back.

    The detector is timed at each pace too: after a pause, the same work takes longer.
    """
    outputs = {"hor_classifier/posteriors": PointCloud2, "hor_classifier/people": PoseArray}
    figures = {}
    for pace, period in ("back to back", 0.0), ("at 40 Hz", 1 / RATE):
        detector = Detector.load()
        figures[f"detector {pace} (µs)"] = _median_time(detector.detect, played, period)
        for name, program, topics in (
            ("echo", ECHO, {"echoed": LaserScan}),
            ("node", CLASSIFIER, outputs),
        ):
            round_trip, load = _time_node(program, topics, played, period)
            figures[f"{name} round trip {pace} (µs)"] = round_trip
            if period:
                figures[f"{name} load {pace} (% of a core)"] = load
    if find_spec("tf2_msgs"):
        _, load = _time_node(CLASSIFIER, outputs, played, 1 / RATE, with_odometry=True)
        figures["node load with /tf at 100 Hz (% of a core)"] = load
    return figures


def walkers() -> list[Scan]:
    return [frame.scan for frame in simulate(seed=1) if isinstance(frame.scan, Scan)]


def looped(scans: Sequence[Scan]) -> Iterator[Scan]:
    """The scans over and over, stamped as one unbroken recording at their own rate."""
    step = (scans[-1].stamp_ns - scans[0].stamp_ns) // (len(scans) - 1)
    stamps = count(scans[0].stamp_ns, step)
    return (replace(scan, stamp_ns=next(stamps)) for scan in cycle(scans))


def paced(
    items: Iterable[Any], period: float, rest: Callable[[float], object] = time.sleep
) -> Iterator[Any]:
    due = time.monotonic()
    for item in items:
        due += period
        while (left := due - time.monotonic()) > 0:
            rest(left)
        yield item


@contextmanager
def connected(program: Sequence[str] = CLASSIFIER) -> Iterator[tuple[Client, int]]:
    """A client, and the process id of the node that it talks to."""
    with (
        isolated_ros() as namespace,
        node_process(namespace, "--log-level", "error", program=program) as node,
    ):
        client = Client(namespace)
        yield client, node.pid
        client.destroy_node()


def _median_time(work: Callable[[Any], object], items: Iterable[Any], period: float) -> float:
    times = []
    for item in paced(items, period):
        began = time.perf_counter()
        work(item)
        times.append(time.perf_counter() - began)
    return 1e6 * median(times)


def _time_node(
    program: Sequence[str],
    topics: dict[str, type],
    scans: list[Scan],
    period: float,
    with_odometry: bool = False,
) -> tuple[float, float]:
    """The round trip to the first topic, and the processor time of all the node's threads."""
    messages = list(map(scan_message, scans))
    with connected(program) as (client, pid):
        (topic, message_type), *others = topics.items()
        # Only the timed answer wakes the client, so that both nodes are timed alike.
        bystander = Client(client.get_namespace())
        for other in others:
            bystander.listen(*other)
        heard = client.listen(topic, message_type)
        threads = [_wheels(client, scans)] if with_odometry else []
        client.connect(client.scanner)
        began, used = time.monotonic(), _processor_time(pid)
        for thread in threads:
            thread.start()
        round_trip = _median_time(lambda m: client.ask(client.scanner, m, heard), messages, period)
        load = 100 * (_processor_time(pid) - used) / (time.monotonic() - began)
        for thread in threads:
            thread.join()
        bystander.destroy_node()
    return round_trip, load


def _wheels(client: Client, scans: list[Scan]) -> Thread:
    """A thread that publishes the scans' odometry at 100 Hz, for as long as they are played."""
    from tf2_msgs.msg import TFMessage

    publisher = client.create_publisher(TFMessage, "tf", 100)
    client.connect(publisher)
    stamps = np.linspace(scans[0].stamp_ns, scans[-1].stamp_ns, round(len(scans) * TF_RATE / RATE))

    def publish() -> None:
        link = TransformStamped(child_frame_id=scans[0].frame_id)
        link.header.frame_id = "odom"
        for stamp_ns in paced(stamps.tolist(), 1 / TF_RATE):
            link.header.stamp.sec, link.header.stamp.nanosec = divmod(round(stamp_ns), 10**9)
            publisher.publish(TFMessage(transforms=[link]))

    return Thread(target=publish)


def _processor_time(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


if __name__ == "__main__":
    for label, figure in measure().items():
        print(f"{label:45}{figure:8.1f}")
