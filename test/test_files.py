import os
import stat

import pytest

from hor_classifier import Model, ModelError, files
from hor_classifier.errors import InputError
from hor_classifier.files import atomic_output, check_output, read_yaml


@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    target = tmp_path / "out.csv"
    target.write_text("old")
    with pytest.raises(failure), atomic_output(target) as draft:
        draft.write_text("half")
        raise failure
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


def test_output_goes_through_a_link_and_never_replaces_a_pipe(tmp_path):
    (tmp_path / "link").symlink_to("real")
    with atomic_output(tmp_path / "link") as draft:
        draft.write_text("new")
    assert (tmp_path / "real").read_text() == "new"

    os.mkfifo(tmp_path / "pipe")
    with atomic_output(tmp_path / "pipe") as draft:
        assert draft == tmp_path / "pipe"
    assert stat.S_ISFIFO((tmp_path / "pipe").stat().st_mode)


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("in.csv", "also an input"),
        ("bag/../in.csv", "also an input"),
        ("link.csv", "also an input"),
        ("bag/metadata.yaml", "inside the input"),
        ("other", "existing folder"),
        ("nowhere/out.csv", "no folder"),
    ],
)
def test_outputs_that_would_spoil_something_are_refused(tmp_path, output, cause):
    (tmp_path / "in.csv").touch()
    (tmp_path / "link.csv").symlink_to("in.csv")
    (tmp_path / "bag").mkdir()
    (tmp_path / "other").mkdir()
    with pytest.raises(InputError, match=cause):
        check_output(tmp_path / output, [tmp_path / "in.csv", tmp_path / "bag"])


def test_yaml_is_read_as_people_save_it(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_bytes(b"\xef\xbb\xbfa: &x [1e-05, 1E5, '1e5']\r\nb: *x\r\n")
    assert read_yaml(path) == {"a": [1e-5, 1e5, "1e5"], "b": [1e-5, 1e5, "1e5"]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[" * 100, "nested deeper"),
        (b"a: &a [1]\nb: &b [*a, *a]", "aliases"),
        (b"a: &a 1\nb: [" + b"*a," * 1001 + b"]", "aliases"),
        (b"a: 1\na: 2", "given twice"),
        (b"a: !!python/name:print", "tag"),
        (b"a: 2001-13-45", "month"),
        (b"a: \xff", "not usable YAML"),
        (b"a: [1,\nb: 2", "line"),
        (b"#" * 200_001, "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_yaml_past_a_limit_or_damaged_is_refused(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(files, "LARGE_YAML_BYTES", 200_000)
    (tmp_path / "a.yaml").write_bytes(content)
    with pytest.raises(InputError, match=rf"a\.yaml.*{cause}"):
        read_yaml(tmp_path / "a.yaml")


@pytest.mark.parametrize(
    ("start", "size", "cause"),
    [
        (b"a: [", 30, "lacks ros__parameters"),
        (b"/**:\n  ros__parameters:\n    a: [", 30, "lacks format_version"),
        (b"/**:\n  ros__parameters:\n    model: {format_version: 1, a: [", 30, "cut short"),
        (b"a: [", 33, "limit of 32 MiB"),
    ],
)
def test_a_huge_file_that_is_no_model_is_refused_unparsed(
    tmp_path, monkeypatch, start, size, cause
):
    monkeypatch.delattr(files.yaml, "parse")
    (tmp_path / "a.yaml").write_bytes(start + b"1," * size * 2**19)
    with pytest.raises(ModelError, match=cause):
        Model.load(tmp_path / "a.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_large_model_still_loads(tmp_path, encoding):
    Model.load("naive_bayes").save(path := tmp_path / "a.yaml")
    path.write_text("#" * 2**20 + "\n" + path.read_text(), encoding)
    assert Model.load(path).classifier_name == "naive_bayes"
