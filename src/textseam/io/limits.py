"""Limits on size and nesting, far above real use."""

from textseam._core.errors import InputError

MAX_FILE_BYTES = 1 << 30  # of what is held at once: a file that is read whole, or a table's row
MAX_UNPACKED_BYTES = 1 << 30
MAX_NESTING = 100
MAX_CELLS = 50_000_000


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{name}: more than the limit of {MAX_FILE_BYTES >> 20:,} MiB in one piece; divide it, "
            "or export a table as CSV or JSONL in UTF-8, or as Parquet, which may have any size"
        )


def check_extent(height: int, width: int, name: str) -> None:
    if height * width > MAX_CELLS:
        raise InputError(
            f"{name}: spans {height:,} rows by {width:,} columns, more than the "
            f"limit of {MAX_CELLS:,} cells; delete stray cells far from the table"
        )
