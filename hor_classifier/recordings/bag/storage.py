"""Finding the files of a bag, and putting each in a form that rosbags reads whole."""

from __future__ import annotations

import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from hor_classifier.errors import InputError
from hor_classifier.files import read_yaml

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

METADATA = "metadata.yaml"
_ROS2_FILE = re.compile(r".*\.(db3|mcap)(\.zstd)?")
_SUFFIX_BY_MAGIC = {b"#ROSBAG V2.0": ".bag", b"\x89MCAP": ".mcap", b"SQLite format 3": ".db3"}
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


def find_parts(bag: Path) -> tuple[list[Path], int]:
    """A bag's files in order, and how many messages its metadata promises (0 if it has none)."""
    if not bag.exists():
        raise InputError(f"{bag} does not exist")
    if bag.name == METADATA:
        bag = bag.parent
    if not bag.is_dir():
        return [bag], 0
    if (bag / METADATA).exists():
        return _listed_parts(bag / METADATA)
    # The recorder writes the metadata last, so a crash leaves none.
    parts = [path for path in bag.iterdir() if _ROS2_FILE.fullmatch(path.name)]
    if not parts:
        raise InputError(f"{bag} is not a ROS 2 bag: it holds no {METADATA}, .db3 or .mcap file")
    if len({re.sub(r"_\d+\.(db3|mcap).*", "", part.name) for part in parts}) > 1:
        raise InputError(f"{bag} holds the files of several bags; name one of them")
    # A file that was being compressed is whole only in its plain form.
    parts = [part for part in parts if part.with_suffix("") not in parts]
    return sorted(parts, key=lambda part: (len(part.name.removesuffix(".zstd")), part)), 0


def _listed_parts(metadata: Path) -> tuple[list[Path], int]:
    try:
        content = read_yaml(metadata, ["relative_file_paths"])["rosbag2_bagfile_information"]
        parts = [metadata.with_name(Path(name).name) for name in content["relative_file_paths"]]
        promised = int(content["message_count"])
    except (KeyError, TypeError, ValueError, OverflowError):
        raise InputError(
            f"{metadata} is damaged; move it away, or rebuild it with `ros2 bag reindex`"
        ) from None
    if missing := [part.name for part in parts if not part.exists()]:
        raise InputError(
            f"{metadata.parent} lacks {', '.join(missing)}; to read the rest, move {METADATA} away"
        )
    return parts, promised


def stage(part: Path, place: Path) -> Path:
    """Make one file of a bag readable at `place` plus a suffix, and return that path.

    rosbags tells formats by suffix, takes # and % in a path for parts of a URL, and ignores
    sqlite's write-ahead log. Only a compressed or crashed file is copied; others are linked.
    """
    part = part.resolve()
    if _head(part).startswith(_ZSTD_MAGIC):
        with zstd.open(part) as packed, place.open("wb") as plain:
            shutil.copyfileobj(packed, plain)
        part = place
    staged = place.with_suffix(_format_suffix(_head(part)))
    log = Path(f"{part}-wal")
    if log.exists() and log.stat().st_size:
        shutil.copyfile(part, staged)
        shutil.copyfile(log, f"{staged}-wal")
        with closing(sqlite3.connect(staged)) as database:
            _, _, pages = database.execute("PRAGMA wal_checkpoint").fetchone()
        if pages <= 0:
            raise InputError(f"{log.name} is damaged; move it away to read the rest")
    elif staged.suffix == ".db3" and part.stat().st_size % _page_size(part):
        raise InputError("it was cut off")  # sqlite would fill up the last page with zeros.
    else:
        staged.symlink_to(part)
    return staged


def unpack(message: bytes) -> bytes:
    """A ROS 2 message without the compression that a recorder may give each one."""
    return zstd.decompress(message) if message[:4] == _ZSTD_MAGIC else message


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(18)


def _page_size(database: Path) -> int:
    return max(512, int.from_bytes(_head(database)[16:], "big"))


def _format_suffix(head: bytes) -> str:
    for magic, suffix in _SUFFIX_BY_MAGIC.items():
        if head.startswith(magic):
            return suffix
    if head.startswith(b"#ROS"):
        raise InputError("its format is older than rosbag 2.0; convert it with `rosbag fix`")
    raise InputError("it is not a ROS 1 or ROS 2 bag" if head else "it is empty")
