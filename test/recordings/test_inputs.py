import pytest

from hor_classifier.errors import InputError
from hor_classifier.recordings import Recording, Region, files_of, resolve


@pytest.fixture
def folder(tmp_path):
    for name in ("a.bag", "b.bag", "labels.csv"):
        (tmp_path / name).touch()
    return tmp_path


def listed(folder, text, **fields):
    (folder / "list.yaml").write_text(text)
    return resolve([folder / "list.yaml"], **fields)


def test_a_list_is_read_from_its_own_folder_with_flags_as_defaults(folder):
    text = """
    - bag: a.bag
      labels: labels.csv
      Label-Kind: Legs
      region: [-15, 15, 5]
    - {bag: b.bag, scan_topic: /rear, background: yes}
    - b.bag
    """
    a, b, csv = folder / "a.bag", folder / "b.bag", folder / "labels.csv"
    found = listed(folder, text, scan_topic="/front", labels="")
    assert found == [
        Recording(a, "/front", csv, "legs", Region(-15, 15, 5)),
        Recording(b, "/rear", background=True),
        Recording(b, "/front"),
    ]
    assert set(files_of(found)) == {a, b, csv}


def test_label_flags_do_not_reach_backgrounds_or_tables(folder):
    a, b, table = folder / "a.bag", folder / "b.bag", folder / "labels.csv"
    assert resolve([a, table], [b], scan_topic="/s", labels="/legs", region="-80,12") == [
        Recording(a, "/s", "/legs", region=Region(-80, 12)),
        table,
        Recording(b, "/s", background=True),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bag: a.bag", "not a list"),
        ("- a.bag\n- c.bag", r"recording 2: .*c\.bag does not exist"),
        ("- {bag: a.bag, lables: /x}", "unknown key 'lables'"),
        ("- {labels: /x}", "names no bag"),
        ("- {bag: 2024}", "in quotes"),
        ("- {bag: a.bag, label_kind: feet}", "people or legs"),
        ("- {bag: a.bag, background: 'no'}", "true or false"),
        ("- {bag: a.bag, background: true, labels: /x}", "takes no labels"),
        ("- {bag: a.bag, region: [10]}", "FROM,TO"),
    ],
)
def test_mistakes_in_a_list_are_named(folder, text, cause):
    with pytest.raises(InputError, match=rf"list\.yaml.*{cause}"):
        listed(folder, text)
