"""The page in real browsers, used as a person would."""

import re
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from hor_classifier import Detector, Model, cli
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation import EvaluationOptions, evaluate
from hor_classifier.learning.evaluation.metrics import score as scores_at
from hor_classifier.learning.report import scenes, write_report, write_training_report
from hor_classifier.learning.training import TrainingOptions, train
from hor_classifier.recordings import Frame, Recording, write_bag

Keys = pytest.importorskip("selenium.webdriver", reason="Selenium is not installed").Keys

MARKUP = "</script><img src=x onerror=alert(1)>$title"
PHONE = 375, 667
COLOURS = {"hit": (0, 128, 106), "miss": (181, 42, 142), "alarm": (200, 82, 0)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("reports")


@pytest.fixture(scope="module")
def long_report(scored_foyer, folder):
    write_report(path := folder / "long.html", scored_foyer, note="This is simulated.")
    return path


@pytest.fixture(scope="module")
def paired_report(foyer, folder):
    """Two models, on two bags whose folders share a name."""
    for day, frames in ("monday", foyer[:60]), ("tuesday", foyer[1190:1240]):
        (folder / day).mkdir()
        write_bag(folder / day / "run", frames)
    bags, path = [str(folder / day / "run") for day in ("monday", "tuesday")], folder / "pair.html"
    models = "--model", "default", "--model", "naive_bayes"
    assert cli.main(["evaluate", *bags, *models, "--report", str(path)]) == 0
    return path


@pytest.fixture(scope="module")
def unlabelled_report(foyer, folder):
    write_bag(bag := folder / "plain", (Frame(frame.scan) for frame in foyer[:100]))
    outputs = "--output", str(folder / "people.csv"), "--report", str(folder / "plain.html")
    assert cli.main(["detect", str(bag), *outputs]) == 0
    return folder / "plain.html"


def has_colour(picture, kind):
    return (np.abs(picture[..., :3] - np.array(COLOURS[kind])).max(axis=-1) < 30).any()


def middle_of(picture):
    rows, columns = (size // 2 for size in picture.shape[:2])
    return picture[rows - 40 : rows + 40, columns - 40 : columns + 40]


def check_events(page, kind, heading):
    events = page.all(f"[data-kind={kind}] button")
    assert events
    for event in events:
        page.click(event)
        assert f"scan {page.scan}." in event.get_attribute("title")
        assert page["#inspector h3"].text.startswith(heading)
        assert page["#inspector .cause"].text.startswith(event.text.splitlines()[0])
        assert has_colour(middle_of(page.picture()), kind)
        box, height = page.driver.execute_script(
            "return [arguments[0].getBoundingClientRect(), innerHeight]", page["#panes"]
        )
        assert 0 < (box["top"] + box["bottom"]) / 2 < height


def test_the_first_screen_says_what_was_run_on_what(page, long_report):
    header = page.open(long_report)["header"].text
    for fact in (
        "foyer",
        "default: logistic model",
        f"prior {Model.load().prior:.2g}",
        "2,000 scans",
    ):
        assert fact in header
    assert "This is simulated." in header


def test_an_event_opens_its_own_scan_with_the_place_marked(page, long_report):
    page.open(long_report)
    check_events(page, "miss", "Miss")
    check_events(page, "alarm", "False alarm")
    (behind_the_wall,) = page.all("[data-kind=miss] button[title*='scan 1930.']")
    assert behind_the_wall.text.splitlines()[::2] == ["Hidden", "59 scans"]
    page.click(page["[data-kind=switch] button"])
    assert re.match(r"Track \d+ became \d+", page["#inspector .cause"].text)


def test_a_bag_that_is_too_long_still_opens_each_event(page, scored_foyer, tmp_path, monkeypatch):
    monkeypatch.setattr(scenes, "MAX_BYTES", 600_000)
    write_report(tmp_path / "report.html", scored_foyer)
    assert "an even sample" in page.open(tmp_path / "report.html")["header"].text
    check_events(page, "miss", "Miss")
    scan = page.scan
    page.press(Keys.ARROW_RIGHT)
    assert page.scan == scan + 1


def test_it_plays_in_recorded_time_at_the_chosen_speed(page, foyer, score, tmp_path):
    stamps = (10**9 + number * 25 * 10**6 for number in range(1000))
    at_40_hz = [
        replace(frame, scan=replace(frame.scan, stamp_ns=stamp))
        for frame, stamp in zip(foyer, stamps, strict=False)
    ]
    write_report(tmp_path / "report.html", score(at_40_hz))
    page.open(tmp_path / "report.html")
    for speed in 0.25, 2:
        page.click(page[f"#speed option[value='{speed}']"])
        first = page.scan
        page.driver.execute_script("""
            const status = document.getElementById("status"), drawn = (window.drawn = []);
            const note = () => drawn.push([performance.now(), parseInt(status.value.slice(5))]);
            new MutationObserver(note).observe(status, { childList: true });
        """)
        page["#play"].click()
        page.wait(lambda first=first, speed=speed: page.scan >= first + 40 * speed)
        page.press(" ")
        assert page["#play"].text == "Play"
        milliseconds, scans = np.transpose(page.driver.execute_script("return drawn"))
        assert 1000 * np.polyfit(milliseconds, scans, 1)[0] == pytest.approx(40 * speed, rel=0.3)


def test_keys_the_timeline_and_the_mouse_move_the_picture(page, long_report):
    first = page.open(long_report).picture()
    page.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT)
    assert page["#status"].text == "scan 1 · 0:00.1"
    assert not np.array_equal(page.picture(), first)
    page["#previous"].click()
    scene = page["#panes canvas"]
    wheel = pytest.importorskip("selenium.webdriver.common.actions.wheel_input")
    for move in (
        page.act().send_keys("+"),
        page.act().send_keys("w"),
        page.act().drag_and_drop_by_offset(scene, 80, 30),
        page.act().scroll_from_origin(wheel.ScrollOrigin.from_element(scene), 0, -100),
    ):
        assert np.array_equal(page.picture(), first)
        move.perform()
        page.wait(lambda: not np.array_equal(page.picture(), first))
        page["#fit"].click()
    page["#lanes"].click()
    assert page.scan == pytest.approx(1000, abs=5)
    page.press("n")
    assert page.scan > 1000
    assert page["#inspector h3"].text.startswith(("Miss", "False alarm"))


def test_scores_timeline_and_scene_follow_the_threshold(page, long_report, scored_foyer):
    page.open(long_report)
    switches = scored_foyer.results()["tracking"]["id_switches"]
    assert page["[data-lane=switch] b"].text == f"{switches:,}"
    page.click(page["[data-kind=alarm] button"])
    for key, threshold in (Keys.ARROW_LEFT, 0.49), (Keys.END, 0.99), (Keys.HOME, 0.01):
        page["#threshold"].send_keys(key)
        expected = scores_at(scored_foyer.levels["people"], threshold)
        assert page["#threshold-value"].text == str(threshold)
        assert page["[data-score=f1] b"].text == f"{expected.f1:.3f}"
        assert page["[data-lane=miss] b"].text == f"{expected.false_negatives:,}"
        assert page["[data-lane=alarm] b"].text == f"{expected.false_positives:,}"
    page["#threshold"].send_keys(Keys.END)
    page.click(page["[data-kind=miss] button[title*='scan 1930.']"])
    page["#fit"].click()
    before = page.picture()
    page["#threshold"].send_keys(Keys.HOME)
    assert not np.array_equal(page.picture(), before)


def test_a_low_threshold_shows_detections_down_to_it(page, foyer, score, tmp_path):
    detector, low = Detector.load("single_scan"), 0.05
    people = [detector.detect(frame.scan).people.probability for frame in foyer[:40]]
    scan = next(n for n, each in enumerate(people) if ((each > low) & (each < 0.1)).any())
    write_report(tmp_path / "report.html", score(foyer[:40], "single_scan", min_probability=low))
    page.open(tmp_path / "report.html").press(*[Keys.ARROW_RIGHT] * scan)
    hits, _, alarms = map(int, re.findall(r"\d+", page["#panes figcaption"].text))
    assert hits + alarms == np.count_nonzero(people[scan] >= low)


def test_back_brings_the_controls_and_the_picture_back_together(page, long_report):
    def seen():
        controls = (page[name].get_property("value") for name in ("#threshold", "#speed"))
        return *controls, page.scan, page["#inspector"].text, page.picture().tobytes()

    page.open(long_report)
    page.click(page["[data-kind=miss] button"])
    page.click(page["#speed option[value='2']"])
    page["#threshold"].send_keys(Keys.ARROW_LEFT * 5)
    page.wait(lambda: "threshold=0.45" in page.driver.current_url)
    page.driver.refresh()
    before = page.loaded() and seen()
    assert before[:2] == ("44", "2")
    page.driver.get("about:blank")
    page.driver.back()
    assert page.loaded() and seen() == before
    page.click(page["[data-kind=alarm] button"])
    page.driver.back()
    page.wait(lambda: seen() == before)


def test_a_person_is_explained_by_terms_that_add_up(page, long_report, foyer):
    detector = Detector.load()
    result = [detector.detect(each.scan, odometry=each.odometry) for each in foyer[:31]][-1]
    best = result.people.log_odds.argmax()
    page.open(long_report).press(*[Keys.ARROW_RIGHT] * 30)
    name = f"Track {result.people.id[best]}"
    next(each for each in page.all("#inspector .entry") if each.text.startswith(name)).click()
    page.click(page["#inspector .link"])
    segments = np.sort(result.segments.log_odds[list(result.people.members[best])])[::-1]
    for table, expected in enumerate([result.people.log_odds[best], *segments], 1):
        cells = page.texts(f"#inspector table:nth-of-type({table}) td + td")
        *terms, total = (float(cell.replace("−", "-")) for cell in cells)  # noqa: RUF001
        assert total == pytest.approx(expected, abs=0.06)
        assert sum(terms) == pytest.approx(total, abs=0.5)  # Each is rounded to a tenth.
    assert "acting together" not in page["#inspector"].text
    assert "distance from the scanner" in page.texts("#features")[0]


def test_a_click_on_the_scene_picks_what_is_there(page, long_report):
    page.open(long_report)
    page.click(page["[data-kind=alarm] button"])
    explained = page["#inspector"].text
    page.press(Keys.ESCAPE)
    assert page["#inspector h3"].text == "In this scan"
    page["#panes canvas"].click()
    assert page["#inspector"].text == explained


def test_two_models_are_shown_side_by_side_where_they_differ(page, paired_report):
    page.open(paired_report)
    assert page.texts("#panes figcaption b") == ["default", "naive_bayes"]
    assert len(page.all("[data-score=f1] b")) == 2
    assert "naive_bayes against default" in page.texts("#training")[0]
    page.click(page["[data-kind=alone] button"])
    left, right = (page.picture(f"#panes figure:nth-child({n}) canvas") for n in (1, 2))
    assert not np.array_equal(middle_of(left), middle_of(right))
    assert page["#inspector h3"].text.startswith(("Hit", "False alarm"))


def test_bags_of_one_name_are_told_apart_and_lead_to_the_player(page, paired_report):
    links = page.open(paired_report).all("#recordings button")
    assert [link.text for link in links[::2]] == ["monday/run", "tuesday/run"]
    low, high = sorted(float(each) for each in page.texts("#recordings td[data-column=F1]")[::2])
    spread = re.findall(r"[.\d]+", page["[data-score=f1] small"].text)
    assert [*map(float, spread)] == pytest.approx([low, high], abs=0.006)
    page.click(links[-1])
    assert page["#recording option:checked"].text == "tuesday/run"


def test_a_bag_without_labels_shows_counts_and_tracks(page, unlabelled_report, folder):
    rows = np.genfromtxt(folder / "people.csv", delimiter=",", names=True)
    tracks = page.open(unlabelled_report).texts("#events b")
    assert sorted(tracks) == sorted(f"Track {each:.0f}" for each in set(rows["id"]))
    assert page["[data-score=tracks] b"].text == str(len(tracks))
    assert page["[data-score=mean] b"].text == f"{len(rows) / 100:.2f}"
    assert not page.all("[data-score=f1]")
    page["#events button"].click()
    assert page["#inspector h4"].text.startswith(tracks[0])


def test_training_on_a_background_shows_that_bag_and_the_verdict(
    page, empty_bag, little_simulation, tmp_path, capsys
):
    outputs = "--output", str(tmp_path / "model.yaml"), "--report", str(tmp_path / "report.html")
    assert cli.main(["train", "--background", str(empty_bag), *outputs]) == 0
    page.open(tmp_path / "report.html")
    assert empty_bag.name in page["h1"].text
    assert page[".verdict"].text in capsys.readouterr().out
    assert page.texts("#recording option") == [empty_bag.name]
    charts = page.texts("#curves h3")
    assert {"False alarms a scan", "Learning curve"} <= set(charts)
    assert not {"Precision and recall", "ROC"} & set(charts)


def test_a_recording_with_nobody_in_it_has_a_report(page, empty_bag, tmp_path):
    scored = evaluate([Recording(empty_bag)], Model.load(), EvaluationOptions(snapshots=True))
    write_report(tmp_path / "report.html", scored)
    page.open(tmp_path / "report.html")
    assert page.texts("#recording option") == [empty_bag.name]
    assert "NaN" not in page["body"].text


def test_faulty_stamps_are_named_on_the_page(page, foyer, score, tmp_path):
    frozen = [replace(frame, scan=replace(frame.scan, stamp_ns=5 * 10**9)) for frame in foyer[:30]]
    write_report(tmp_path / "report.html", score(frozen), scan=12)
    assert "stamp" in page.open(tmp_path / "report.html")[".notice"].text
    assert page["#status"].text == "scan 12 · 0:01.2"


def test_names_stay_text(page, foyer, write_table, tmp_path):
    streams = [Stream(MARKUP, partial(iter, foyer[:20]))] * 2
    scored = evaluate(streams, Model.load(), EvaluationOptions(snapshots=True))
    write_report(tmp_path / "scans.html", replace(scored, name=MARKUP), note=MARKUP)
    page.open(tmp_path / "scans.html")
    assert page.texts("#recording option") == [f"1. {MARKUP}", f"2. {MARKUP}"]
    assert page["header"].text.count(MARKUP) == 4
    assert not page.all("img")

    label = np.tile([MARKUP, "$array", "_人"], 40)
    noise = np.random.default_rng(0).normal(size=120)
    table = write_table(**{MARKUP: noise + (label == MARKUP), "width": [1] * 120}, label=label)
    write_training_report(tmp_path / "table.html", train([table], TrainingOptions("lda")))
    page.open(tmp_path / "table.html")
    assert f"was {MARKUP}" in page.texts("td")
    assert page.texts(".features figcaption:first-child") == [MARKUP, "width"]
    assert {"Learning curve", "Decision boundary", "Reliability"} <= set(page.texts("h3"))
    assert not page.all("img, #viewer")


@pytest.mark.parametrize("report", ["long_report", "paired_report", "unlabelled_report"])
def test_a_phone_shows_everything_at_a_readable_size(page, report, request):
    page.open(request.getfixturevalue(report), PHONE)
    page.click(page["#events button"])
    smallest, cut = page.driver.execute_script("""
        const texts = [...document.querySelectorAll("body *:not(script, option)")]
          .filter((e) => e.getClientRects().length && e.firstChild?.nodeType === Node.TEXT_NODE);
        const size = (e) => parseFloat(getComputedStyle(e).fontSize) * (e.getCTM?.().a || 1);
        const isCut = (e) => e.getBoundingClientRect().right > innerWidth && !e.closest(".event");
        return [Math.min(...texts.map(size)), texts.filter(isCut).map((e) => e.textContent)];
    """)
    assert smallest >= 11
    assert not cut
    assert page.driver.execute_script("return document.documentElement.scrollWidth") <= PHONE[0]


def test_two_fingers_zoom(page, long_report):
    from selenium.webdriver.common.actions.action_builder import ActionBuilder

    def reach():
        return float(re.search(r"view=[^&]*,([.\d]+)", page.driver.current_url)[1])

    page.open(long_report, PHONE)
    page.click(page["[data-kind=miss] button"])
    before, actions = reach(), ActionBuilder(page.driver)
    for side in -1, 1:
        finger = actions.add_pointer_input("touch", f"finger {side}")
        finger.create_pointer_move(0, 30 * side, 0, page["#panes canvas"])
        finger.create_pointer_down(button=0)
        finger.create_pointer_move(100, 60 * side, 0, page["#panes canvas"])
        finger.create_pointer_up(0)
    actions.perform()
    page.wait(lambda: reach() == pytest.approx(before / 2, rel=0.1))


def test_recorded_features_are_shown_without_their_scans(page, foyer, score, tmp_path):
    detector = Detector.load()
    frames = [
        replace(frame, scan=replace(detector.detect(frame.scan).observation, image=None))
        for frame in foyer[1190:1220]
    ]
    write_report(tmp_path / "report.html", score(frames))
    check_events(page.open(tmp_path / "report.html"), "alarm", "False alarm")
