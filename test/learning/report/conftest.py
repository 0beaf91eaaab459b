import base64
import io
import json
import os
import re
import shutil
import sys
import zlib
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from hor_classifier import Model
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.learning.evaluation import EvaluationOptions, evaluate
from hor_classifier.simulation.scenes import crowd_scene

LAPTOP = 1366, 700


@pytest.fixture(scope="session")
def foyer():
    """2,000 scans of 1,080 beams, with faults in the labels that any model must be blamed for."""
    frames = list(crowd_scene(3, people=3, seconds=200))
    for number, frame in enumerate(frames):
        frame = replace(frame, velocities=None, person_beams=None)
        if 1200 <= number < 1230:  # Nobody is labelled.
            frame = replace(frame, labels=frame.labels[:0], ids=frame.ids[:0], hidden=None)
        elif 1901 <= number < 1960:  # Someone is labelled behind the wall.
            labels, ids = np.append(frame.labels, 9 + 1j), np.append(frame.ids, 10**17)
            frame = replace(frame, labels=labels, ids=ids, hidden=np.append(frame.hidden, False))
        elif number >= 1500:  # People trade their names.
            frame = replace(frame, ids=np.roll(frame.ids, 1))
        frames[number] = frame
    return frames


@pytest.fixture(scope="session")
def score():
    def score(frames, model="default", name="foyer", **options):
        chosen = EvaluationOptions(snapshots=True, **options)
        scored = evaluate([Stream(name, partial(iter, frames))], Model.load(model), chosen)
        return replace(scored, name=model)

    return score


@pytest.fixture(scope="session")
def scored_foyer(foyer, score):
    return score(foyer)


@pytest.fixture(scope="session")
def read_report():
    """A page's data, unpacked as its script would."""

    def read(path):
        data, arrays = re.findall(r'id="(?:data|arrays)">(.*?)</script>', path.read_text("utf-8"))
        block = zlib.decompress(base64.b64decode(arrays))

        def restore(value):
            if "$array" not in value:
                return value
            kind, offset, length = value["$array"]
            size = np.dtype(kind).itemsize
            planes = np.frombuffer(block, np.uint8, size * length, offset).reshape(size, length)
            values = planes.T.copy().view(kind).ravel()
            return values.cumsum(dtype=kind) if kind == "uint16" else values

        return json.loads(data, object_hook=restore)

    return read


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request):
    """Headless, and unable to look up any host."""
    webdriver = pytest.importorskip("selenium.webdriver", reason="Selenium is not installed")
    name = {"chromium": "chromedriver", "firefox": "geckodriver"}[request.param]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    program, driver = shutil.which(request.param), shutil.which(name, path=path)
    if not (program and driver):
        pytest.skip(f"{request.param} or {name} is not installed; `make browser` tries")
    if request.param == "chromium":
        options, start = webdriver.ChromeOptions(), webdriver.Chrome
        service, options.binary_location = webdriver.ChromeService(driver), program
        options.add_argument("--no-sandbox")  # Containers run as root.
        options.add_argument("--disable-background-networking")
        options.add_argument("--disable-component-update")
        options.add_argument("--no-proxy-server")
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    else:
        options, start = webdriver.FirefoxOptions(), webdriver.Firefox
        service = webdriver.FirefoxService(driver)
        options.set_preference("network.dns.disabled", True)
        options.set_preference("network.proxy.type", 0)
        options.set_preference("network.captive-portal-service.enabled", False)
        options.set_preference("network.connectivity-service.enabled", False)
    options.add_argument("--headless")
    options.enable_bidi = True
    with start(options=options, service=service) as started:
        yield started


class Page:
    """A report in a browser."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, path, size=LAPTOP):
        self.driver.get("about:blank")
        viewport = {"width": size[0], "height": size[1]}
        window = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(context=window, viewport=viewport)
        self.driver.get(path.as_uri())
        return self.loaded()

    def loaded(self):
        self.wait(lambda: self.all("#threshold") and not self.all("#loading"))
        return self

    def wait(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 30, 0.05).until(lambda _: condition())

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.driver.execute_script(script, selector)

    def click(self, element):
        """Scroll it clear of the bar at the top first, as a person would."""
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def act(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=0)

    def press(self, *keys):
        self.act().send_keys(*keys).perform()

    @property
    def scan(self):
        return int(self["#status"].text.split()[1])

    def picture(self, selector="#panes canvas"):
        address = self.driver.execute_script("return arguments[0].toDataURL()", self[selector])
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))))


@pytest.fixture
def page(browser):
    """An error in a script fails the test, as does a request for anything outside the page."""
    faults = []
    errors = browser.script.add_javascript_error_handler(faults.append)
    yield Page(browser)
    assert not browser.execute_script(
        "return performance.getEntriesByType('resource').filter((e) => !/^data/.test(e.name))"
    )
    browser.script.remove_javascript_error_handler(errors)
    assert not faults
