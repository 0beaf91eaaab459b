"""Reading the messages of any ROS 1 or ROS 2 bag."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from rosbags import rosbag1, rosbag2
from rosbags.interfaces import Connection, MessageDefinitionFormat
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from hor_classifier.errors import InputError
from hor_classifier.perception.cloud import observation_from_cloud
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.scan import Scan, stamp_of
from hor_classifier.recordings.bag.storage import find_parts, stage, unpack

LASER_SCAN = "sensor_msgs/msg/LaserScan"
POINT_CLOUD = "sensor_msgs/msg/PointCloud2"

T = TypeVar("T")
_Reader = rosbag1.Reader | rosbag2.Reader


class Topic(NamedTuple):
    name: str
    type: str
    messages: int


class Header(NamedTuple):
    stamp_ns: int
    frame: str


class Bag:
    """An open bag. Get one from `open_bag`."""

    def __init__(self, path: Path, readers: dict[Path, _Reader]) -> None:
        self.path = path
        self._readers = readers
        counts: Counter[tuple[str, str]] = Counter()
        for reader in readers.values():
            for connection in reader.connections:
                counts[connection.topic, connection.msgtype] += connection.msgcount
        self.topics = [Topic(*key, count) for key, count in sorted(counts.items())]

    def find(self, name: str, *types: str) -> Topic | None:
        """The topic of that name, with or without its leading slash, and of one of those types."""
        named = [
            topic for topic in self.of_type(*types) if topic.name.strip("/") == name.strip("/")
        ]
        return max(named, key=lambda topic: (topic.messages > 0, topic.name == name), default=None)

    def of_type(self, *types: str) -> list[Topic]:
        return [topic for topic in self.topics if topic.type in types]

    def scan_topics(self) -> list[Topic]:
        """The topics of scans or, failing those, of features."""
        scans = self.of_type(LASER_SCAN)
        features = [topic for topic in self.of_type(POINT_CLOUD) if topic.name.endswith("features")]
        return [t for t in scans if t.messages] or [t for t in features if t.messages] or scans

    def scan_topic(self, name: str | None = None) -> Topic:
        """The named topic of scans or features, or else the only one."""
        choices = self.scan_topics()
        if name:
            topic = self.find(name, LASER_SCAN, POINT_CLOUD)
            if topic is None:
                raise InputError(f"{self.path} has no scans on {name}; it has {listing(choices)}")
        elif len(choices) == 1:
            topic = choices[0]
        elif choices:
            raise InputError(
                f"{self.path} has several scan topics: {listing(choices)}; "
                "choose one with --scan-topic"
            )
        else:
            raise InputError(f"{self.path} has no LaserScan topic; it has {listing(self.topics)}")
        if not topic.messages:
            raise InputError(f"{self.path}: the scan topic {topic.name} holds no message")
        return topic

    def scans(self, topic: Topic) -> Iterator[tuple[int, Scan | Observation]]:
        """Each scan or cloud of features, with its place in the topic."""
        if topic.type == LASER_SCAN:
            return enumerate(self.messages(topic, Scan.from_message))
        clouds = enumerate(self.messages(topic, self._observation))
        return ((index, observation) for index, observation in clouds if observation)

    def headers(self, topic: Topic) -> list[Header]:
        return list(self.messages(topic, header_of))

    def messages(
        self, topic: Topic, convert: Callable[[Any], T] = lambda message: message
    ) -> Iterator[T]:
        """Stream a topic's messages, converted, in the order of recording."""
        for part, reader in self._readers.items():
            connections = [c for c in reader.connections if (c.topic, c.msgtype) == topic[:2]]
            if not connections:
                continue
            with _blaming(part):
                decode = _decoder(connections[0], isinstance(reader, rosbag1.Reader))
                missing = sum(connection.msgcount for connection in connections)
                for _, _, raw in reader.messages(connections):
                    missing -= 1
                    yield convert(decode(raw))
                if missing > 0:
                    raise InputError(f"{missing} of its messages on {topic.name} are lost")

    def _observation(self, cloud: Any) -> Observation | None:
        try:
            return observation_from_cloud(cloud)
        except InputError as error:
            warn_once(f"{self.path}: skipping a message: {error}")
            return None


@contextmanager
def open_bag(path: str | Path) -> Iterator[Bag]:
    """Open a bag, given as its folder or its file, without writing to either."""
    parts, promised = find_parts(Path(path))
    with TemporaryDirectory() as folder, ExitStack() as stack:
        readers: dict[Path, _Reader] = {}
        for number, part in enumerate(parts):
            with _blaming(part):
                staged = stage(part, Path(folder, str(number)))
                reader = (rosbag1.Reader if staged.suffix == ".bag" else rosbag2.Reader)(staged)
                reader.open()
            stack.callback(reader.close)
            readers[part] = reader
        with _blaming(Path(path)):
            bag = Bag(Path(path), readers)
        if (held := sum(topic.messages for topic in bag.topics)) < promised:
            warn_once(f"{path} has lost {promised - held} of its {promised} messages")
        yield bag


def read_scans(bag: str | Path, scan_topic: str | None = None) -> Iterator[Scan | Observation]:
    """Stream a bag's scans, or the observations in a bag that recorded features."""
    with open_bag(bag) as opened:
        for _, scan in opened.scans(opened.scan_topic(scan_topic)):
            yield scan


@cache
def warn_once(text: str) -> None:
    """Training reads a recording several times over."""
    logging.getLogger(__name__).warning(text)


def header_of(message: Any) -> Header:
    return Header(stamp_of(message), frame_name(message.header.frame_id))


def frame_name(frame_id: str) -> str:
    """ROS 1 names the same frame with and without a leading slash."""
    return frame_id.lstrip("/")


def listing(topics: list[Topic]) -> str:
    return ", ".join(f"{topic.name} ({topic.messages} messages)" for topic in topics) or "none"


def _decoder(connection: Connection, ros1: bool) -> Callable[[bytes], Any]:
    """Decodes by the bag's own definition of the type; bags from before Iron carry none."""
    has_definition = connection.msgdef.format == MessageDefinitionFormat.MSG
    name = connection.msgtype
    store = _typestore(name, connection.msgdef.data if has_definition else "")
    if ros1:
        return lambda raw: store.deserialize_ros1(raw, name)
    return lambda raw: store.deserialize_cdr(unpack(raw), name)


@cache
def _typestore(name: str, definition: str) -> Any:
    if not definition:
        return get_typestore(Stores.ROS2_HUMBLE)
    store = get_typestore(Stores.EMPTY)
    store.register(get_types_from_msg(definition, name))
    return store


@contextmanager
def _blaming(part: Path) -> Iterator[None]:
    """Turn any failure into one that names the file: on damage, rosbags raises all kinds."""
    try:
        yield
    except Exception as error:
        raise InputError(f"cannot read {part}: {_diagnosis(error)}") from error


def _diagnosis(error: Exception) -> str:
    text = str(error)
    if "not indexed" in text or "index looks damaged" in text:
        return "it was cut off or never closed; repair a copy with `rosbag reindex`"
    if "end magic" in text:
        return "it was cut off or never closed; rescue it with `mcap recover`"
    if isinstance(error, AssertionError):
        return "its index is damaged or of an old layout; repair a copy with `rosbag reindex`"
    if isinstance(error, InputError | OSError):
        return text
    return f"it is damaged ({text or type(error).__name__})"
