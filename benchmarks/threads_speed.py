"""Time and peak memory of `textseam split` on 20,000 threads, beside as much text in plain reports.

    python benchmarks/threads_speed.py DATA_FOLDER [--count N] [--jobs N]

Both are varied copies: of the folder's `threads/`, and of `extra/mskb_large.jsonl`. Runs on Linux.
"""

import argparse
import json
import tempfile
from itertools import cycle, islice
from pathlib import Path

from million import measure, varied, write_jsonl


def read_rows(*paths):
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]


def varied_threads(originals, count):
    for number, thread in enumerate(islice(cycle(originals), count)):
        opening, *replies = thread["posts"]
        opening = opening | {"text": f"Ticket {number}: {opening['text']}"}
        yield {"id": str(number), "messages": [opening, *replies]}


def reports_of_size(originals, characters):
    for report in varied(originals, characters):
        yield report
        if (characters := characters - len(report["text"])) <= 0:
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--jobs", type=int, default=1)
    settings = parser.parse_args()
    originals = read_rows(*sorted(settings.data.glob("threads/*.jsonl")))
    threads = list(varied_threads(originals, settings.count))
    characters = sum(len(message["text"]) for thread in threads for message in thread["messages"])
    articles = [row["sentences"] for row in read_rows(settings.data / "extra/mskb_large.jsonl")]
    for name, rows in (
        ("threads", threads),
        ("reports", list(reports_of_size(articles, characters))),
    ):
        with tempfile.TemporaryDirectory() as folder:
            source, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
            write_jsonl(rows, source)
            wall, _, peak = measure("split", source, "-q", "-o", output, "--jobs", settings.jobs)
        print(
            f"{len(rows):,} {name}, {characters / 1e6:.0f} million characters: {wall:.0f} s "
            f"({characters / wall / 1e6:.2f} million a second), peak {peak / 1e9:.2f} GB"
        )


if __name__ == "__main__":
    main()
