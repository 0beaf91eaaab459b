"""Reading the messages of any ROS 1 or ROS 2 bag."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from rosbags import rosbag1, rosbag2
from rosbags.interfaces import Connection, MessageDefinitionFormat
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from hor_classifier.errors import InputError, warn_once
from hor_classifier.perception.scan import stamp_of
from hor_classifier.perception.transforms import Link, frame_name, links_in
from hor_classifier.recordings.bag.storage import find_parts, stage, unpack

LASER_SCAN = "sensor_msgs/msg/LaserScan"
POINT_CLOUD = "sensor_msgs/msg/PointCloud2"
TF_TYPES = ("tf2_msgs/msg/TFMessage", "tf/msg/tfMessage")
TF, TF_STATIC = "tf", "tf_static"
FLATTEN = "make scans from the PointCloud2 with pointcloud_to_laserscan, and record those"

T = TypeVar("T")
_Reader = rosbag1.Reader | rosbag2.Reader


class Topic(NamedTuple):
    name: str
    type: str
    messages: int


class Header(NamedTuple):
    stamp_ns: int
    frame: str
    received_ns: int


Converter = Callable[[Any, int], Any]  # of a message, and when it was received
Record = tuple[Topic, int, Any]  # when a message was received, and what it was converted to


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

    def clouds(self) -> list[Topic]:
        """The topics of points that are not named as features, and so may be a 3D lidar's."""
        return [topic for topic in self.of_type(POINT_CLOUD) if not topic.name.endswith("features")]

    def scan_topics(self) -> list[Topic]:
        """The topics of scans or, failing those, of features."""
        scans = self.of_type(LASER_SCAN)
        features = [topic for topic in self.of_type(POINT_CLOUD) if topic not in self.clouds()]
        return [t for t in scans if t.messages] or [t for t in features if t.messages] or scans

    def scan_topic(self, name: str | None = None) -> Topic:
        """The named topic of scans or features, or else the only one."""
        choices = self.scan_topics()
        if name:
            topic = self.find(name, LASER_SCAN, POINT_CLOUD)
            if topic is None:
                raise InputError(f"{self.path} has no scans on {name}; it has {listing(choices)}")
            if topic in self.clouds():
                warn_once(f"{topic.name} is read as features. If it is a 3D lidar's, {FLATTEN}")
        elif len(choices) == 1:
            topic = choices[0]
        elif choices:
            raise InputError(
                f"{self.path} has several scan topics: {listing(choices)}; "
                "choose one with --scan-topic"
            )
        elif clouds := self.clouds():
            raise InputError(f"{self.path} has no LaserScan, but {listing(clouds)}; {FLATTEN}")
        else:
            raise InputError(f"{self.path} has no LaserScan topic; it has {listing(self.topics)}")
        if not topic.messages:
            raise InputError(f"{self.path}: the scan topic {topic.name} holds no message")
        return topic

    def transform_topics(self, scans: Topic) -> list[Topic]:
        """The /tf and /tf_static of the scans' namespace, or else of the nearest one around it.

        Robots in different namespaces use the same frame names, so their trees must not mix.
        """
        folder = PurePosixPath("/", scans.name).parent
        topics = [topic for topic in self.of_type(*TF_TYPES) if topic.messages]
        chosen: list[Topic] = []
        for name in (TF, TF_STATIC):
            named = (self.find(str(each / name), *TF_TYPES) for each in (folder, *folder.parents))
            chosen += [topic for topic in named if topic and topic.messages][:1]
        others = [topic for topic in topics if topic.name.endswith(f"/{TF}")]
        if others and all(map(is_static, chosen)):
            warn_once(
                f"{self.path}: the transforms on {listing(others)} go unused, "
                f"as {scans.name} lies outside their namespace"
            )
        return chosen

    def links(self, scans: Topic) -> Iterator[Record]:
        """The transforms that belong to a topic of scans: a list of links for each message."""
        return self.records(dict.fromkeys(self.transform_topics(scans), links_of))

    def headers(self, topic: Topic) -> list[Header]:
        return [header for _, _, header in self.records({topic: header_of})]

    def messages(
        self, topic: Topic, convert: Callable[[Any], T] = lambda message: message
    ) -> Iterator[T]:
        """Stream a topic's messages, converted."""
        records = self.records({topic: lambda message, _: convert(message)})
        return (content for _, _, content in records)

    def records(self, converters: Mapping[Topic, Converter]) -> Iterator[Record]:
        """Stream the messages of these topics, converted, in the order of recording."""
        by_key = {topic[:2]: topic for topic in converters}
        for part, reader in self._readers.items():
            connections = [c for c in reader.connections if (c.topic, c.msgtype) in by_key]
            if not connections:
                continue
            with _blaming(part):
                ros1 = isinstance(reader, rosbag1.Reader)
                ways = {c.id: (by_key[c.topic, c.msgtype], _decoder(c, ros1)) for c in connections}
                missing = sum(connection.msgcount for connection in connections)
                for connection, received_ns, raw in reader.messages(connections):
                    missing -= 1
                    topic, decode = ways[connection.id]
                    yield topic, received_ns, converters[topic](decode(raw), received_ns)
                if missing > 0:
                    names = ", ".join(name for name, _ in by_key)
                    raise InputError(f"{missing} of its messages on {names} are lost")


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


def header_of(message: Any, received_ns: int) -> Header:
    return Header(stamp_of(message), frame_name(message.header.frame_id), received_ns)


def is_static(transforms: Topic) -> bool:
    return transforms.name.endswith(TF_STATIC)


def listing(topics: list[Topic]) -> str:
    return ", ".join(f"{topic.name} ({topic.messages} messages)" for topic in topics) or "none"


def links_of(message: Any, _: int) -> list[Link]:
    return list(links_in(message))


def _decoder(connection: Connection, ros1: bool) -> Callable[[bytes], Any]:
    """Decodes by the bag's own definition of the type; bags from before Iron carry none."""
    has_definition = connection.msgdef.format == MessageDefinitionFormat.MSG
    name = connection.msgtype
    store = typestore(name, connection.msgdef.data if has_definition else "")
    if ros1:
        return lambda raw: store.deserialize_ros1(raw, name)
    return lambda raw: store.deserialize_cdr(unpack(raw), name)


@cache
def typestore(name: str = "", definition: str = "") -> Any:
    """The types of one definition, or else the standard ones."""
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
