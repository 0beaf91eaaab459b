import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hor_classifier.errors import InputError
from hor_classifier.recordings import read_table
from hor_classifier.recordings.table.spreadsheet import text_cell

CLEAN = "label,stamp_ns,width,count,x\nperson,1700000000000000001,0.5,3.0,7\npost,5,1.25,-2.0,8\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path)

    return read


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.upper(),
        CLEAN.replace("stamp_ns", "Stamp ns"),
        "\n" + CLEAN.replace("\n", "\n\n,,,,\n"),
        "Hall 2, March,,,\n\n" + CLEAN,
        "Legs, bins, chairs, posts, tables, and doors\n" + CLEAN,
        "The lab, Monday, second floor, wet, dark, busy;;;;\n" + CLEAN.replace(",", ";"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(".0", ""),
        CLEAN.replace("\n", ",\n"),
    ],
)
def test_tables_as_people_save_them_read_like_the_clean_one(read, saved):
    table = read(saved)
    assert table.names in [("width", "count"), ("width", "COUNT")]
    assert table.select(["count", "width"]).tolist() == [[3, 0.5], [-2, 1.25]]
    assert table.labels.tolist() == ["person", "post"]
    assert table.stamp_ns.tolist() == [1700000000000000001, 5]
    assert table.recording is None


@pytest.mark.parametrize(
    "saved",
    [
        "label;width;Notes\nperson;0,5;red coat, hat, bag, stick, dog\npost;2;\n",
        'label,width,Notes\nperson,0.5,\npost,2,"red; tall; thin; bent; old"\n',
    ],
)
def test_a_column_of_notes_is_left_out_with_a_warning(tmp_path, caplog, saved):
    (path := tmp_path / "table.csv").write_text(saved)
    table = read_table(path)
    assert (table.names, table.features.tolist()) == (("width",), [[0.5], [2]])
    assert "'Notes' has no numbers" in caplog.text


def test_a_class_has_one_name_however_it_is_spelled(read):
    assert read("label;a\n1;0\n1.0;0\n1,0;0\n10;0\n;0").labels.tolist() == [*"111", "10", ""]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("a,b\n", "no rows"),
        ("1,2\n3,4", "no header"),
        ("label,x,y\n1,2,3", "no feature column"),
        ("a,A\n1,2", "two columns"),
        ("a,b\n1,2\n\n1,", "line 4: b is ''"),
        ("label,b\nx,1\nTotal,1", "totals"),
        ("a,b\n1,nan\n1,2", "not a number"),
        ("a,width\n1,0.1 m", "not a number"),
        ("a,b\n1,1e999", "too large"),
        ("a,b\n1,5,2,5", "4 cells"),
        ("a;b\n1,5;1.234", "thousands"),
        ('a,b\n"1,234",2', "thousands"),
        ("a,stamp_ns\n1,1.7E+18", "rounded"),
        ("a,stamp_ns\n1,1700000000.5", "whole nanoseconds"),
        (",".join(f"f{i}" for i in range(1001)), "limit of 1000"),
        ("a\n" + "1" * 2**20, "limit of 1 MiB"),
        ("a,b\n1,2".encode("utf-16"), "UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_are_named(read, content, cause):
    with pytest.raises(InputError, match=rf"table\.csv.*{cause}"):
        read(content)


@given(st.text(',;\t\n\r" .-e019ab\x00', max_size=40))
def test_any_text_gives_a_whole_table_or_the_input_error(read, body):
    try:
        table = read("a,label\n" + body)
    except InputError as error:
        assert "table.csv" in str(error)
    else:
        assert table.features.shape[1] == len(table.names)


@given(st.text('=+-@,;\t\r\n" a', max_size=8), st.sampled_from(",;\t"))
def test_text_never_becomes_a_formula_under_any_separator(text, separator):
    line = f"1,{text_cell(text)},2\n"
    for row in csv.reader(io.StringIO(line, newline=""), delimiter=separator):
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)
    ((_, cell, _),) = csv.reader(io.StringIO(line, newline=""))
    assert cell.replace("'", "") == text
