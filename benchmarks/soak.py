"""Run the classifier node for long, with every output subscribed. Linux only.

Exits with status 1 if its memory grows or a scan goes unanswered.
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path

import rclpy
from node import RATE, connected, looped, paced, walkers

from hor_classifier.ros.classifier.publishers import available_outputs
from hor_classifier.ros.client import Client, scan_message

MAX_GROWTH = 2.0  # MiB, after the first tenth of the scans


def memory_stays_flat(scans: int) -> bool:
    """Send each scan as soon as the one before is answered."""
    with connected() as (client, pid):
        answers, sizes = _count_answers(client), []
        for sent, scan in enumerate(islice(looped(walkers()), scans), 1):
            client.scanner.publish(scan_message(scan))
            client.wait(lambda sent=sent: min(answers.values()) == sent, "an answer")
            if sent % (scans // 10) == 0:
                sizes.append(_resident_mib(pid))
    print(f"resident MiB after each tenth of {scans:,} scans:", *(f"{size:.1f}" for size in sizes))
    return max(sizes) - sizes[0] <= MAX_GROWTH


def none_is_dropped(seconds: float) -> bool:
    """Send scans at 40 Hz, whether or not the node keeps up."""
    sent = round(seconds * RATE)
    with connected() as (client, _):
        answers = _count_answers(client)
        messages = map(scan_message, islice(looped(walkers()), sent))
        for message in paced(
            messages, 1 / RATE, lambda left: rclpy.spin_once(client, timeout_sec=left)
        ):
            client.scanner.publish(message)
        with suppress(TimeoutError):
            client.wait(lambda: min(answers.values()) == sent, "the last answers")
    print(f"answers to {sent:,} scans at {RATE:.0f} Hz: {dict(answers)}")
    return set(answers.values()) == {sent}


def _count_answers(client: Client) -> Counter[str]:
    answers: Counter[str] = Counter()
    for output in available_outputs():
        topic = output.topic.replace("~", "hor_classifier")
        answers[topic] = 0
        client.subscribe(topic, output.message_type, lambda _, topic=topic: answers.update([topic]))
    client.connect(client.scanner)
    return answers


def _resident_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--scans", type=int, default=100_000, help="for the memory run")
    parser.add_argument("--seconds", type=float, default=600, help="for the run at 40 Hz")
    args = parser.parse_args()
    return 0 if all([memory_stays_flat(args.scans), none_is_dropped(args.seconds)]) else 1


if __name__ == "__main__":
    sys.exit(main())
