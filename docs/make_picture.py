"""Make the README's moving picture: `detect --report` on a simulated café, filmed in Chromium.

An argument gives the seed of the people's walks.
"""

import io
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from selenium import webdriver

from hor_classifier.cli import main
from hor_classifier.recordings import write_bag
from hor_classifier.simulation.scenes import cafe_scene

FIRST_SCAN, SCANS, MILLISECONDS_A_SCAN = 15, 75, 100
WIDTH, HEIGHT, VIEW = 760, 410, "0,0,3.4"
COLOURS = 48
FLAGS = (
    *("--headless", "--no-sandbox", "--window-size=1600,1000", "--no-proxy-server"),
    *("--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"),
)


def film(report: Path) -> list[Image.Image]:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS:
        options.add_argument(flag)
    with webdriver.Chrome(
        options, webdriver.ChromeService(shutil.which("chromedriver"))
    ) as browser:
        browser.implicitly_wait(30)
        browser.get(f"{report.as_uri()}#scan={FIRST_SCAN}&view={VIEW}")
        scene = browser.find_element("css selector", "#panes canvas")
        browser.execute_script(f"arguments[0].style = 'width:{WIDTH}px;height:{HEIGHT}px'", scene)
        pictures = []
        for _ in range(SCANS):
            webdriver.ActionChains(browser).send_keys(webdriver.Keys.ARROW_RIGHT).perform()
            pictures.append(Image.open(io.BytesIO(scene.screenshot_as_png)).convert("RGB"))
    return pictures


def save(pictures: list[Image.Image], path: Path) -> None:
    """One palette for all, so that each frame stores only what has changed."""
    sample = Image.fromarray(np.concatenate(pictures[::10]))
    palette = sample.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    first.save(path, save_all=True, append_images=rest, duration=MILLISECONDS_A_SCAN, loop=0)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        bag, report = Path(folder, "cafe"), Path(folder, "report.html")
        write_bag(bag, cafe_scene(*map(int, sys.argv[1:])))
        main(["detect", str(bag), "--output", f"{folder}/people.csv", "--report", str(report)])
        save(film(report), Path(__file__).with_name("tracking.gif"))
