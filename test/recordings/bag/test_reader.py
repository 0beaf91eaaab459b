import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from hor_classifier.errors import InputError
from hor_classifier.recordings import read_scans


def numbers(path, topic=None):
    """Which of the fixture's scans a bag gives, in order."""
    return [round(scan.ranges[0]) - 1 for scan in read_scans(path, topic)]


def storage_file(folder):
    return next(path for path in folder.iterdir() if path.name != "metadata.yaml")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("compression", [None, "BZ2", "LZ4"])
def test_ros1_bags_open_under_any_name(ros1_bags, compression):
    path = ros1_bags.write({"scan": ros1_bags.scans(3)}, "run #1.BAG", compression=compression)
    assert numbers(path) == numbers(path, "/scan") == [0, 1, 2]


@pytest.mark.parametrize(
    ("storage", "compression"),
    [(storage, mode) for storage in ("SQLITE3", "MCAP") for mode in (None, "FILE", "MESSAGE")]
    + [("MCAP", "STORAGE")],
)
def test_ros2_bags_open_as_folder_or_file_and_stay_untouched(bags, storage, compression):
    written = bags.write({"/scan": bags.scans(3)}, "bag", storage, compression)
    folder = written.rename(written.with_name("run #1 at 100%25?.bag"))
    before = contents(folder)
    folder.chmod(0o555)
    for path in (folder, storage_file(folder), folder / "metadata.yaml"):
        assert numbers(path) == [0, 1, 2]
    folder.chmod(0o755)
    assert contents(folder) == before


@pytest.fixture
def split_bag(bags, tmp_path):
    folder = tmp_path / "split"
    folder.mkdir()
    for number, scan in enumerate(bags.scans(12)):
        part = storage_file(bags.write({"/scan": [scan]}, f"part{number}"))
        part.rename(folder / f"run_2.5_{number}.mcap")
    names = [f"split/run_2.5_{number}.mcap" for number in range(12)]
    metadata = f"rosbag2_bagfile_information: {{message_count: 12, relative_file_paths: {names}}}"
    (folder / "metadata.yaml").write_text(metadata)
    return folder


def test_a_split_bag_is_read_in_order_with_or_without_metadata(split_bag):
    assert numbers(split_bag) == list(range(12))
    (split_bag / "metadata.yaml").unlink()
    assert numbers(split_bag) == list(range(12))


def test_a_missing_part_is_named(split_bag):
    (split_bag / "run_2.5_7.mcap").unlink()
    with pytest.raises(InputError, match=r"lacks run_2\.5_7\.mcap"):
        numbers(split_bag)


@pytest.fixture
def crashed_bag(bags, tmp_path):
    """A sqlite bag whose last five scans are only in its write-ahead log."""
    folder = bags.write({"/scan": bags.scans(10)}, storage="SQLITE3")
    with closing(sqlite3.connect(storage_file(folder), isolation_level=None)) as database:
        late = database.execute("SELECT * FROM messages WHERE id > 5").fetchall()
        database.execute("DELETE FROM messages WHERE id > 5")
        database.execute("PRAGMA journal_mode=WAL")
        database.executemany("INSERT INTO messages VALUES (?, ?, ?, ?)", late)
        return shutil.copytree(folder, tmp_path / "crashed")


def test_a_write_ahead_log_is_read_and_left_alone(crashed_bag):
    before = contents(crashed_bag)
    assert numbers(crashed_bag) == numbers(crashed_bag / "bag.db3") == list(range(10))
    assert contents(crashed_bag) == before


def test_a_damaged_or_lost_log_is_never_passed_over_in_silence(crashed_bag, caplog):
    (crashed_bag / "bag.db3-wal").write_bytes(b"x" * 9000)
    with pytest.raises(InputError, match="db3-wal is damaged"):
        numbers(crashed_bag)
    (crashed_bag / "bag.db3-wal").unlink()
    assert numbers(crashed_bag) == list(range(5))
    assert "lost 5 of its 10 messages" in caplog.text


@pytest.mark.parametrize("storage", ["ROS1", "SQLITE3", "MCAP"])
def test_a_bag_cut_anywhere_gives_an_error_that_names_it(bags, ros1_bags, storage):
    maker = ros1_bags if storage == "ROS1" else bags
    path = maker.write({"/scan": maker.scans(100)}, storage=storage)
    file = path if path.is_file() else storage_file(path)
    whole = file.read_bytes()
    for size in np.linspace(0, len(whole) - 1, 25, dtype=int):
        file.write_bytes(whole[:size])
        with pytest.raises(InputError, match=f"cannot read {file}"):
            numbers(path)


def test_a_damaged_message_definition_is_a_fault_of_the_file(ros1_bags):
    path = ros1_bags.write({"/scan": ros1_bags.scans(1)})
    path.write_bytes(path.read_bytes().replace(b"angle_min", b"angle_mix"))
    with pytest.raises(InputError, match="is damaged"):
        numbers(path)


def test_the_scan_topic_is_found_or_the_choices_are_listed(bags):
    assert numbers(bags.write({"/silent": [], "/front": bags.scans(2)}, "one")) == [0, 1]
    two = bags.write({"/front": bags.scans(2), "/rear": bags.scans(1)}, "two")
    assert numbers(two, "rear") == [0]
    for topic in (None, "/scan"):
        with pytest.raises(InputError, match=r"/front \(2 messages\), /rear"):
            numbers(two, topic)
    with pytest.raises(InputError, match=r"no LaserScan topic.*/labels"):
        numbers(bags.write({"/labels": [bags.poses(0)]}, "none"))


def test_a_bag_of_features_gives_observations_and_skips_malformed_clouds(bags, caplog):
    fields = [
        bags.new("sensor_msgs/PointField", name=name, offset=4 * index, datatype=7, count=1)
        for index, name in enumerate(["x", "y", "width"])
    ]
    data = np.array([1, 2, 0.25], np.float32).view(np.uint8)
    layout = {"height": 1, "width": 1, "point_step": 12, "row_step": 12, "fields": fields}
    clouds = [bags.new("sensor_msgs/PointCloud2", data=d, **layout) for d in (data[:5], data)]
    (seen,) = read_scans(bags.write({"/hor/features": clouds, "/hor/posteriors": clouds}))
    assert (seen.position[0], seen.names, seen.features[0, 0]) == (1 + 2j, ("width",), 0.25)
    assert "malformed" in caplog.text


@pytest.mark.parametrize(
    ("name", "topic", "count"),
    [
        ("two_scanners.bag", "/front_scan", 331),
        ("two_scanners.bag", "/rear_scan", 330),
        ("varying_beams", None, 238),
        ("no_metadata", None, 146),
        ("no_metadata/example6_output_0.db3", None, 146),
        ("folder_named.bag", "/scan", 162),
        ("folder_named.bag", "/stable_scan", 162),
        ("error_codes", None, 63),
    ],
)
def test_published_bags_are_read_whole(shared_data, name, topic, count):
    assert len(list(read_scans(shared_data / "formats" / name, topic))) == count


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("empty_topic", "holds no message"),
        ("never_closed.bag.active", "rosbag reindex"),
        ("index_from_2010.bag", "old layout"),
        ("rosrecord_1_2.bag", "older than rosbag 2.0"),
    ],
)
def test_published_bags_that_cannot_be_read_say_why(shared_data, name, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        list(read_scans(shared_data / "formats" / name))
