"""CSV files as people and spreadsheets save them, and text that is safe to put in one."""

from __future__ import annotations

import csv
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from pathlib import Path

from hor_classifier.errors import InputError

MAX_COLUMNS = 1000
_MAX_LINE_LENGTH = 2**20
_HEADER_WITHIN_LINES = 20
# Stamps rounded to this many nanoseconds still lie nearest to their own scan.
HARMLESS_ROUNDING_NS = 10**6
ROUNDED_STAMPS = (
    "a spreadsheet has rounded stamp_ns; start again from the original, "
    "and import that column as text"
)

_FLAGS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,3})?", re.ASCII)
# A spreadsheet may start a cell at any separator, whichever one the file was written with.
_FORMULA_START = re.compile(r"""(^|[;,\t\r\n])(?=[\s"]*[-=+@])""")


def is_csv(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".txt") and not path.is_dir()


def column_key(name: str) -> str:
    """One spelling for "Stamp NS" and stamp_ns."""
    return name.lower().replace(" ", "_")


def plain_name(cell: str) -> str:
    """One spelling for Person and person, and for 1, 1.0 and 1,0."""
    return re.sub(r"^(-?\d+)[.,]0*$", r"\1", unicodedata.normalize("NFC", cell.lower()))


@lru_cache(maxsize=64)
def text_cell(text: str) -> str:
    """`text` as a CSV cell that no spreadsheet takes for a formula."""
    if not _NUMBER.fullmatch(text):
        text = _FORMULA_START.sub(r"\1'", text)
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text


class Sheet:
    """The rows below a CSV file's header. Errors name the line that was yielded last."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._line = 0
        self._decimal_marks: set[str] = set()
        self._delimiter, self._header_line, self.names = self._find_header()
        self._columns = {column_key(name): index for index, name in enumerate(self.names) if name}
        if len(self.names) > MAX_COLUMNS:
            raise InputError(f"{path} has more columns than the limit of {MAX_COLUMNS}")
        for index, name in enumerate(self.names):
            if name and self.column(name) != index:
                raise InputError(f"{path} has two columns named {name}")

    def column(self, name: str) -> int | None:
        """The index of a column, by any spelling of its name."""
        return self._columns.get(column_key(name))

    def rows(self) -> Iterator[list[str]]:
        """Each row that is not blank, as one stripped cell a name."""
        width = len(self.names)
        lines = islice(self._lines(), self._header_line, None)
        reader = csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True)
        try:
            for row in reader:
                self._line = self._header_line + reader.line_num
                cells = [cell.strip() for cell in row]
                if not any(cells):
                    continue
                if len(cells) < width or any(cells[width:]):
                    raise self.error(f"it has {len(cells)} cells, and the header {width}")
                if cells[0].lower() == "total":
                    raise self.error("a row of totals is not data; delete it")
                yield cells[:width]
        except csv.Error as error:
            raise self.error(f"what follows is not CSV ({error})") from None

    def without_numbers(self, columns: Iterable[int]) -> list[int]:
        """Those of these columns in which no cell is a number."""
        left = list(columns)
        for row in self.rows():
            if not (left := [column for column in left if not _NUMBER.fullmatch(row[column])]):
                break
        return left

    def number(self, row: Sequence[str], column: int) -> float:
        value = float(self._numeral(row, column))
        if not math.isfinite(value):
            raise self.error(f"{self.names[column]} is {row[column]}, which is too large")
        return value

    def stamp(self, row: Sequence[str], column: int) -> int:
        """A stamp in nanoseconds, unless too few of its digits are left."""
        value = Decimal(self._numeral(row, column))
        if not 0 <= value < 2**63 or value != int(value):
            raise self.error(f"stamp_ns is {row[column]}, which is not whole nanoseconds")
        if value and 10 ** int(value.as_tuple().exponent) > HARMLESS_ROUNDING_NS:
            raise self.error(ROUNDED_STAMPS)
        return int(value)

    def whole_number(self, row: Sequence[str], column: int) -> int:
        value = self.number(row, column)
        if value < 0 or not value.is_integer():
            raise self.error(f"{self.names[column]} is {row[column]}, which is not a whole number")
        return int(value)

    def flag(self, row: Sequence[str], column: int | None, default: bool) -> bool:
        if column is None or not row[column]:
            return default
        if (value := _FLAGS.get(plain_name(row[column]))) is None:
            raise self.error(f"{self.names[column]} is {row[column][:40]!r}, which is not 1 or 0")
        return value

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.path}, line {self._line}: {problem}")

    def _numeral(self, row: Sequence[str], column: int) -> str:
        """A numeric cell, with a point for its decimal mark."""
        cell = row[column]
        if not _NUMBER.fullmatch(cell):
            raise self.error(f"{self.names[column]} is {cell[:40]!r}, which is not a number")
        if "," in cell or "." in cell:
            self._decimal_marks.add("," if "," in cell else ".")
            if len(self._decimal_marks) > 1 or self._delimiter in self._decimal_marks:
                raise self.error(
                    f"{self.names[column]} is {cell}, whose mark may be a decimal or a thousands "
                    "separator; use decimal points throughout, or commas between semicolons"
                )
        return cell.replace(",", ".")

    def _lines(self) -> Iterator[str]:
        try:
            with self.path.open(encoding="utf-8-sig", newline="") as file:
                while line := file.readline(_MAX_LINE_LENGTH):
                    if len(line) == _MAX_LINE_LENGTH:
                        raise InputError(f"{self.path} has a line longer than the limit of 1 MiB")
                    yield line
        except UnicodeDecodeError:
            raise InputError(f"{self.path} is not UTF-8 text; save it as CSV UTF-8") from None

    def _find_header(self) -> tuple[str, int, list[str]]:
        """The delimiter, line and cells of the early row that is most like a header."""
        try:
            candidates = [
                (delimiter, number, cells)
                for number, line in enumerate(islice(self._lines(), _HEADER_WITHIN_LINES), 1)
                for delimiter, cells in _splittings(line)
                if any(cells)
            ]
        except csv.Error as error:
            raise InputError(f"{self.path} is not CSV ({error})") from None
        if not candidates:
            raise InputError(f"{self.path} is empty")
        delimiter, number, names = max(candidates, key=lambda row: _header_likeness(row[2]))
        if not _count_words(names):
            raise InputError(f"{self.path} has no header; name the columns in its first row")
        while not names[-1]:
            names.pop()
        return delimiter, number, names


def _splittings(line: str) -> list[tuple[str, list[str]]]:
    """By each delimiter that gives the most numbers, lest a wordy note pass for a header."""
    rows = {
        delimiter: [cell.strip() for cell in cells]
        for delimiter in ",;\t"
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    }
    most = max(map(_count_numbers, rows.values()))
    return [(delimiter, row) for delimiter, row in rows.items() if _count_numbers(row) == most]


def _header_likeness(cells: list[str]) -> tuple[bool, int]:
    """A known column's name decides, and then the most words: most titles have few."""
    return not {"label", "stamp_ns"}.isdisjoint(map(column_key, cells)), _count_words(cells)


def _count_numbers(cells: list[str]) -> int:
    return sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)


def _count_words(cells: list[str]) -> int:
    return sum(any(map(str.isalpha, cell)) and not _NUMBER.fullmatch(cell) for cell in cells)
