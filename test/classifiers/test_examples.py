import math
import re
import runpy
from pathlib import Path

import numpy as np
import pytest

from hor_classifier import Model

ROOT = Path(__file__).parents[2]


def code_block(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[0]


def test_decide_and_fuse(capsys):
    example = runpy.run_path(str(ROOT / "examples" / "decide_and_fuse.py"), run_name="__main__")
    printed = capsys.readouterr().out
    assert printed.startswith("min_probability: 0.10\n")
    assert "camera agrees" in printed
    bayes = 0.2 * 0.80 / (0.2 * 0.80 + 0.8 * 0.05)
    assert example["fuse"](math.log(0.2 / 0.8), camera_fired=True) == pytest.approx(bayes)


def test_the_manuals_python_runs():
    variables = {}
    exec(code_block("classifiers.md", "python"), variables)
    assert variables["posteriors"].shape == (150, 3)


def test_the_manuals_model_gives_the_log_odds_worked_out_there(tmp_path):
    (tmp_path / "model.yaml").write_text(code_block("model-file.md", "yaml"))
    log_odds = Model.load(tmp_path / "model.yaml").log_odds(np.array([[-0.8, 14.0]]))
    assert log_odds == pytest.approx([0.685], abs=5e-4)
