import shutil
from functools import partial

import numpy as np
import pytest

from hor_classifier import Model
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation import evaluator as evaluation
from hor_classifier.learning.evaluation.evaluator import (
    EvaluationOptions,
    evaluate,
    evaluate_streams,
)
from hor_classifier.learning.report import write_report, write_training_report
from hor_classifier.learning.training import TrainingOptions, train
from hor_classifier.recordings import Recording, read_frames

MARKUP = "</script><script>alert(1)</script>"
WITH_SCANS = EvaluationOptions(snapshots=True)


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser):
    """Opens a report offline; any error, dialog, broken image or request fails the test."""
    page, faults = browser.new_page(offline=True), []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    requested = []
    page.on("request", lambda request: requested.append(request.url))

    def open_(path):
        page.goto(path.as_uri())
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
        assert [url for url in requested if not url.startswith("data:")] == [path.as_uri()]
        return page

    yield open_
    page.close()
    assert not faults


def test_the_player_plays_and_names_stay_text(open_report, people_bag, empty_bag, tmp_path):
    streams = [Stream.of(Recording(empty_bag)), Stream.of(Recording(people_bag, "/scan"))]
    streams[1] = streams[1]._replace(name=MARKUP)
    model = Model.load("naive_bayes")
    write_report(tmp_path / "report.html", evaluate_streams(streams, model, WITH_SCANS))
    page = open_report(tmp_path / "report.html")

    def picture():
        return page.evaluate("document.getElementById('view').toDataURL()")

    assert page.locator("option", has_text=MARKUP).count() == 1
    assert page.get_by_role("cell", name=MARKUP, exact=True).count() == 1
    first = picture()
    page.click("#next")
    assert page.inner_text("#status") == "scan 1 · 0.1 s"
    assert picture() != first
    page.click("#previous")
    assert picture() == first
    page.click("#play")
    page.wait_for_function("document.getElementById('position').valueAsNumber > 2")

    miss = page.locator("#misses button").first
    miss.click()
    assert page.inner_text("#play") == "Play"
    assert miss.get_attribute("title") == f"{MARKUP}, {page.inner_text('#status').split(' ·')[0]}"


def test_a_training_report_of_a_table_with_awkward_names(open_report, write_table, tmp_path):
    label = np.tile([MARKUP, "$\\nonsense$", "_人"], 40)
    noise = np.random.default_rng(0).normal(size=120)
    table = write_table(
        **{"<script>": noise + (label == MARKUP), "constant": [1] * 120}, label=label
    )
    write_training_report(tmp_path / "report.html", train([table], TrainingOptions("lda")))
    page = open_report(tmp_path / "report.html")

    assert f"was {MARKUP}" in page.inner_text("body")
    assert page.get_by_alt_text("Learning curve").count() == 1
    assert page.locator("script").count() == 1


def test_a_recording_with_nobody_in_it_has_a_report(open_report, empty_bag, tmp_path):
    scored = evaluate([Recording(empty_bag)], Model.load("naive_bayes"), WITH_SCANS)
    write_report(tmp_path / "report.html", scored)
    assert open_report(tmp_path / "report.html").inner_text("#misses") == "None."


def test_the_page_does_not_grow_with_the_recording(people_bag, tmp_path, monkeypatch):
    monkeypatch.setattr(evaluation, "MAX_SNAPSHOTS", 100)
    frames, sizes = list(read_frames(Recording(people_bag))), []
    model = Model.load("naive_bayes")
    for repeats in (1, 8):
        stream = Stream("loop", partial(iter, frames * repeats))
        write_report(tmp_path / "report.html", evaluate_streams([stream], model, WITH_SCANS))
        sizes.append((tmp_path / "report.html").stat().st_size)
    assert sizes[1] < 1.2 * sizes[0]
