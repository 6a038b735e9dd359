"""Time and peak memory of `textseam split` on a million reports.

    python benchmarks/million.py REPORTS.jsonl [--count N] [--format csv] [--jobs N]

The reports are varied copies of a JSONL file whose rows have `sentences`. Runs on Linux.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path


def varied(originals, count):
    """Each copy names its own host and ticket, so no two are alike and the vocabulary grows."""
    for number in range(count):
        sentences = list(originals[number % len(originals)])
        place = number // len(originals) % len(sentences)
        sentences[place] = f"On host{number % 50_021} (ticket {number}): {sentences[place]}"
        yield {"id": str(number), "text": " ".join(sentences), "queue": f"q{number % 7}"}


def write_jsonl(rows, path):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def write_csv(rows, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["id", "text", "queue"])
        writer.writeheader()
        writer.writerows(rows)


def write_parquet(rows, path):
    import pyarrow as pa
    import pyarrow.parquet as pq

    schema = pa.schema(dict.fromkeys(["id", "text", "queue"], pa.string()))
    with pq.ParquetWriter(path, schema) as writer:
        while group := list(islice(rows, 50_000)):
            writer.write_table(pa.Table.from_pylist(group, schema))


WRITERS = {"jsonl": write_jsonl, "csv": write_csv, "parquet": write_parquet}


def measure(*arguments):
    """Wall seconds, processor seconds, and the peak bytes of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "textseam", *map(str, arguments)])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the run failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", type=Path)
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--format", choices=WRITERS, default="jsonl")
    parser.add_argument("--jobs", type=int, default=1)
    settings = parser.parse_args()
    with settings.reports.open(encoding="utf-8") as file:
        originals = [json.loads(line)["sentences"] for line in file]
    with tempfile.TemporaryDirectory() as folder:
        source, output = (Path(folder, f"{name}.{settings.format}") for name in ("in", "out"))
        WRITERS[settings.format](varied(originals, settings.count), source)
        wall, processor, peak = measure("split", source, "-o", output, "--jobs", settings.jobs)
        size = source.stat().st_size
        print(
            f"{settings.count:,} reports, {size / 1e9:.2f} GB of {settings.format}: "
            f"{wall:.0f} s ({processor:.0f} s of processor time), peak {peak / 1e9:.2f} GB"
        )


if __name__ == "__main__":
    main()
