import json

import pytest
from sklearn.datasets import load_iris

from hor_classifier import Model
from hor_classifier.cli import main
from hor_classifier.recordings import write_bag
from hor_classifier.simulation.scenes import simulate


@pytest.fixture(autouse=True)
def iris(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = load_iris()
    rows = zip(data.data, data.target_names[data.target], strict=True)
    lines = [",".join([*map(str, features), label]) for features, label in rows]
    (tmp_path / "iris.csv").write_text("\n".join(["a,b,c,d,label", *lines]))


def run(command):
    return main(command.split())


def test_train_then_evaluate_a_table(capsys, tmp_path):
    flags = "--set basis=linear --set l2=2 --features c,d --positive-class Versicolor"
    assert run(f"train iris.csv --output model.yaml --report train.html {flags}") == 0
    assert "Held-out scores" in capsys.readouterr().out
    assert "Learning curve" in (tmp_path / "train.html").read_text()
    model = Model.load("model.yaml")
    assert (model.feature_names, model.positive_class) == (("c", "d"), "versicolor")
    assert model.classifier.l2 == 2

    assert run("evaluate iris.csv --model model.yaml --json") == 0
    results = json.loads(capsys.readouterr().out)
    assert results["inputs"][0]["trained_on"]
    assert results["classes"]["confusion"][0] == [50, 0, 0]


@pytest.mark.parametrize(("people", "least", "status"), [(3, 0.2, 0), (3, 1, 1), (0, 0, 1)])
def test_the_minimum_score_sets_the_exit_status(people, least, status, capsys):
    write_bag("bag", simulate(1, seconds=6, people=people))
    assert run(f"evaluate bag --json --min-ap {least}") == status
    printed = capsys.readouterr()
    assert ("is required" in printed.err) == bool(status)
    assert (json.loads(printed.out)["scores"]["people"]["recall"] is None) == (people == 0)


def test_two_models_are_scored_side_by_side(capsys):
    write_bag("bag", simulate(1, seconds=20, people=3))
    assert run("evaluate bag --model default --model naive_bayes --json") == 0
    results = json.loads(capsys.readouterr().out)
    default, textbook = results["models"]
    assert (default["name"], textbook["name"]) == ("default", "naive_bayes")
    assert 0.5 < default["tracking"]["idf1"] <= default["tracking"]["f1"]
    assert "tracking" not in textbook
    f1 = results["differences"][0]["scores"]["f1"]
    assert (
        f1["difference"] == textbook["scores"]["people"]["f1"] - default["scores"]["people"]["f1"]
    )
    assert f1["margin"] > 0

    least = default["scores"]["people"]["average_precision"]
    assert run(f"evaluate bag --model naive_bayes --model default --min-ap {least}") == 1
    assert capsys.readouterr().err.startswith("naive_bayes: average precision")


def test_a_minimum_score_in_per_cent_is_refused(capsys):
    with pytest.raises(SystemExit, match="2"):
        run("evaluate iris.csv --min-ap 80")
    assert "not between 0 and 1" in capsys.readouterr().err


def test_compare_prints_the_chosen_classifiers(capsys):
    assert run("compare iris.csv --classifier lda --classifier naive_bayes --folds 3 --json") == 0
    results = json.loads(capsys.readouterr().out)
    assert set(results["classifiers"]) == {"lda", "naive_bayes"}
    assert results["classifiers"]["lda"]["accuracy"]["mean"] > 0.95


@pytest.mark.parametrize(
    "flags",
    [
        "--output iris.csv",
        "--output old.yaml --report old.yaml",
        "--output old.yaml --report iris.csv",
        "--output old.yaml --from old.yaml",
        "--output old.yaml --from default",
        "--output old.yaml --positive-class rose",
    ],
)
def test_a_failed_training_spoils_no_file(flags, tmp_path):
    (tmp_path / "old.yaml").write_text("an earlier model")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert run(f"train iris.csv {flags}") == 2
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
