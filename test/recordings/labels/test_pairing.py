import math

import numpy as np
import pytest

from hor_classifier.errors import InputError
from hor_classifier.recordings import Recording, read_frames


def labels(bag, source=None, **fields):
    frames = read_frames(Recording(bag, labels=source, **fields))
    return [None if f.labels is None else np.round(f.labels, 6).tolist() for f in frames]


def yaw(degrees):
    return 0, 0, math.sin(math.radians(degrees / 2)), math.cos(math.radians(degrees / 2))


def test_a_label_goes_to_the_nearest_scan_and_strays_are_reported(bags, caplog):
    given = [bags.poses(0, 1j, 2), bags.poses(1.3), bags.poses(2.6, 9), bags.poses(3.1, 3)]
    bag = bags.write({"/scan": bags.scans(4), "/labels": [*given, bags.poses(3.6, 9)]})
    assert labels(bag) == [[1j, 2], [], None, [3]]
    assert "1 of 5 are not within 50 ms" in caplog.text


def test_labels_without_stamps_pair_by_order_only_if_the_counts_agree(ros1_bags):
    given = [ros1_bags.poses(None, 1), ros1_bags.poses(None, 2, frame="/laser")]
    topics = {"/scan": ros1_bags.scans(2), "/more": ros1_bags.scans(3), "/legs": given}
    bag = ros1_bags.write(topics)
    assert labels(bag, "legs", scan_topic="/scan") == [[1], [2]]
    with pytest.raises(InputError, match="2 messages for 3 scans"):
        labels(bag, "legs", scan_topic="/more")


def test_labels_of_an_excerpt_reach_the_unbroken_recording(bags):
    scans = bags.scans(4)
    given = [bags.poses(None, 1), bags.poses(None, 3)]
    excerpt = bags.write({"/some": scans[1::2], "/others": scans[:3], "/legs": given}, "excerpt")
    assert labels(bags.write({"/scan": scans}), excerpt) == [None, [1], None, [3]]


def test_scanners_that_share_a_topic_keep_their_own_labels(bags, tmp_path):
    scans = bags.scans(1, "front") + bags.scans(1, "rear")
    bag = bags.write({"/scan": scans, "/labels": [bags.poses(0, 2, frame="rear")]})
    assert labels(bag) == [None, [2]]
    (tmp_path / "a.csv").write_text(f"stamp_ns,x,y,frame_id\n{bags.stamp(0)},1,0,front")
    assert labels(bag, tmp_path / "a.csv") == [[1], None]
    (tmp_path / "a.csv").write_text(f"stamp_ns,x,y\n{bags.stamp(0)},1,0")
    with pytest.raises(InputError, match="need a frame_id"):
        labels(bag, tmp_path / "a.csv")


@pytest.mark.parametrize("maker", ["bags", "ros1_bags"])
def test_markers_that_mark_a_place_are_labels(request, maker):
    bags = request.getfixturevalue(maker)

    def array(index, *markers):
        header = bags.header(index, "laser")
        made = [bags.new("visualization_msgs/Marker", header=header, **each) for each in markers]
        return bags.new("visualization_msgs/MarkerArray", markers=made)

    delete_all, text = {"action": 3}, {"type": 9, "pose": bags.pose(7)}
    sphere = {"type": 2, "pose": bags.pose(1j)}
    spheres = {"type": 7, "pose": bags.pose(1), "points": [bags.point(1), bags.point(2)]}
    given = [array(0, delete_all, sphere, sphere, text), array(1, spheres), array(2, delete_all)]
    assert labels(bags.write({"/scan": bags.scans(3), "/labels": given})) == [[1j], [2, 3], []]


def test_labels_in_another_frame_follow_the_transforms_in_time(bags, caplog):
    upside_down = (1, 0, 0, 0)
    topics = {
        "/scan": bags.scans(4),
        "/labels": [bags.poses(index, 1 + 3j, frame="odom") for index in (1, 3)],
        "/tf": [bags.tf(0, "odom", "base", 0, yaw(0)), bags.tf(2, "odom", "/base", 2, yaw(120))],
        "/tf_static": [bags.tf(None, "base", "laser", 0.5, upside_down)],
    }
    in_base = 3j * np.exp(-1j * math.radians(60))
    _, moved, _, after_the_last_transform = labels(bags.write(topics))
    assert moved == pytest.approx([np.conj(in_base - 0.5)], abs=1e-5)
    assert after_the_last_transform is None
    assert "1 scans stay unlabelled" in caplog.text


@pytest.mark.parametrize(
    ("index", "point", "frame", "cause"),
    [
        (0, 1, "map", "do not lead from map to laser"),
        (900, 1, "laser", "not stamped within 50 ms"),
        (0, math.nan, "laser", "not finite"),
    ],
)
def test_labels_that_cannot_be_placed_are_refused(bags, index, point, frame, cause):
    given = [bags.poses(index, point, frame=frame), bags.poses(index + 1, frame=frame)]
    with pytest.raises(InputError, match=cause):
        labels(bags.write({"/scan": bags.scans(2), "/labels": given}))


def test_a_bag_without_labels_serves_only_as_a_background(bags):
    bag = bags.write({"/scan": bags.scans(2), "/particles": [bags.poses(0, 1)]})
    assert labels(bag, background=True) == [[], []]
    with pytest.raises(InputError, match=r"no labels on /labels.*/particles.*--background"):
        labels(bag)


@pytest.mark.parametrize(
    "spell",
    [str, lambda stamp: f"{stamp:.14E}", lambda stamp: str(round(stamp, -4))],
    ids=["whole", "exponent", "fifteen digits"],
)
def test_a_label_file_pairs_while_its_stamps_are_precise_enough(bags, tmp_path, spell):
    rows = [f"{spell(bags.stamp(i))},{place}" for i, place in [(2, ","), (0, "1,2"), (0, "3,4")]]
    (tmp_path / "a.csv").write_text("\n".join(["stamp_ns,x,y", *rows]))
    bag = bags.write({"/scan": bags.scans(3)})
    assert labels(bag, tmp_path / "a.csv") == [[1 + 2j, 3 + 4j], None, []]


@pytest.mark.parametrize("stamp", ["1.7E+18", "1.7000000002E+18", "1700000000200000000"])
def test_stamps_that_a_spreadsheet_rounded_are_refused(bags, tmp_path, stamp):
    (tmp_path / "a.csv").write_text(f"stamp_ns,x,y\n{stamp},1,2")
    with pytest.raises(InputError, match="spreadsheet has rounded"):
        labels(bags.write({"/scan": bags.scans(3)}), tmp_path / "a.csv")


def test_published_leg_labels_reach_their_unbroken_sequence(shared_data):
    folder = shared_data / "train" / "leg_tracker"
    excerpt = folder / "positive_1_extracted.bag"
    through_stamps = labels(folder / "positive_1.bag", excerpt)
    by_order = labels(excerpt, "/leg_cluster_positions")
    assert (len(through_stamps), len(by_order)) == (400, 197)
    assert [points for points in through_stamps if points is not None] == by_order


def people(bag, source=None):
    """Of each labelled scan, the id and hidden mark of each label."""
    frames = read_frames(Recording(bag, labels=source))
    return [
        None if f.ids is None else list(zip(f.ids.tolist(), f.hidden.tolist(), strict=True))
        for f in frames
    ]


def label_file(bags, header, *rows):
    lines = [f"{bags.stamp(index)},{rest}" for index, rest in rows]
    (path := bags.folder / "labels.csv").write_text("\n".join([f"stamp_ns,{header}", *lines]))
    return path


@pytest.mark.parametrize(
    ("column", "seen", "unseen"),
    [("visible", "1", "0"), ("Visible", "TRUE", "FALSE"), ("hidden", "", "yes")],
)
@pytest.mark.parametrize("ids", [("1", "2", "2.0"), ("Walker", "guide", "Guide")])
def test_a_file_gives_ids_and_hidden_marks(bags, column, seen, unseen, ids):
    rows = [(0, f"1,0,{ids[0]},{seen}"), (0, f"2,0,{ids[1]},{unseen}"), (2, f"2,0,{ids[2]},{seen}")]
    path = label_file(bags, f"x,y,id,{column}", *rows, (3, ",,,"))
    found = people(bags.write({"/scan": bags.scans(4)}), path)
    assert found == [[(1, False), (2, True)], None, [(2, False)], []]


@pytest.mark.parametrize(
    ("cells", "cause"), [("2,0,,1", "line 3: id is blank"), ("2,0,2,maybe", "not 1 or 0")]
)
def test_a_doubtful_id_or_mark_is_refused(bags, cells, cause):
    path = label_file(bags, "x,y,id,visible", (0, "1,0,1,1"), (0, cells))
    with pytest.raises(InputError, match=cause):
        people(bags.write({"/scan": bags.scans(1)}), path)


def test_velocities_turn_with_their_frame(bags):
    topics = {"/scan": bags.scans(1), "/tf_static": [bags.tf(None, "base", "laser", 1, yaw(90))]}
    path = label_file(bags, "frame_id,x,y,vx,vy", (0, "base,1,2,0,1"), (0, "base,3,0,nan,nan"))
    (frame,) = read_frames(Recording(bags.write(topics), labels=path))
    assert frame.labels == pytest.approx([2, -2j])
    assert frame.velocities == pytest.approx([1, math.nan], nan_ok=True)


@pytest.mark.parametrize(("ids", "expected"), [((5, 3), [(5, False), (3, True)]), ((0, 0), None)])
def test_markers_give_ids_unless_people_share_one(bags, ids, expected):
    given = {"header": bags.header(0, "laser"), "type": 3}
    markers = [
        bags.new("visualization_msgs/Marker", id=number, ns=ns, pose=bags.pose(at), **given)
        for number, ns, at in zip(ids, ("body", "hidden"), (1, 2), strict=True)
    ]
    array = bags.new("visualization_msgs/MarkerArray", markers=markers)
    assert people(bags.write({"/scan": bags.scans(1), "/labels": [array]})) == [expected]


def test_a_file_that_only_adds_ids_leaves_it_to_the_bag_which_scans_are_labelled(bags):
    bag = bags.write({"/scan": bags.scans(3), "/labels": [bags.poses(0, 1), bags.poses(1)]})
    path = label_file(bags, "x,y,id,visible", (0, "1,0,4,1"), (2, "2,0,4,0"))
    assert people(bag, path) == [[(4, False)], [], None]
    path = label_file(bags, "x,y,id,visible", (0, "3,0,4,1"), (2, "2,0,4,0"))
    assert people(bag, path) == [[(4, False)], None, [(4, True)]]


def test_scans_that_share_a_stamp_need_numbers_in_a_file(bags):
    bag = bags.write({"/scan": bags.scans(1) * 3})
    with pytest.raises(InputError, match=r"several scans share.*`scan`"):
        labels(bag, label_file(bags, "x,y", (0, "1,0"), (0, "2,0")))
    assert labels(bag, label_file(bags, "x,y,scan", (0, "1,0,2"), (0, ",,0"))) == [[], None, [1]]
    with pytest.raises(InputError, match="no scan 3"):
        labels(bag, label_file(bags, "x,y,scan", (0, "1,0,3")))


@pytest.mark.parametrize("name", ["campus_8", "lab", "neato"])
def test_published_tracks_add_ids_to_the_very_scans_that_are_labelled(shared_data, name):
    bag = shared_data / "validation" / name
    plain, tracked = labels(bag), people(bag, bag / "tracks.csv")
    seen = [each and [label for label in each if not label[1]] for each in tracked]
    assert [each and len(each) for each in seen] == [each and len(each) for each in plain]
