"""Time and peak memory of every command at 1x and 10x, written into docs/speed.md. Needs Unix.

With --percent below 100 it takes that share of the data, and only prints.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import harness
from speed_page import publish

REPORTS, FEW_REPORTS = 2_000, 200
CHARACTERS, FEW_CHARACTERS = 150_000, 30_000
TOPICS = 20

# In order, since some read what others wrote. Each takes the size named beside it.
COMMANDS = [
    ("split reports.jsonl -o found.jsonl", "reports"),
    ("split few.jsonl --method ccs", "few"),
    ("segment long.md --encoder none", "long"),
    ("segment short.md", "short"),
    ("link long.md --topics topics.jsonl --encoder none", "long"),
    ("link short.md --topics topics.jsonl", "short"),
    ("cases add large.db reports.jsonl --encoder none", "reports"),
    ("cases search large.db 'cannot print'", "reports"),
    ("cases revise large.db 1 --solution Restart", "reports"),
    ("cases remove large.db 2", "reports"),
    ("cases export large.db", "reports"),
    ("cases add small.db few.jsonl", "few"),
    ("cases search small.db 'cannot print'", "few"),
    ("cases evaluate small.db --method bm25", "few"),
    ("evaluate gold.jsonl found.jsonl", "reports"),
    ("agree gold.jsonl found.jsonl", "reports"),
    ("review project.db --reports reports.jsonl --port 0", "reports"),
]

# A child's peak starts at its parent's, so a small process stands between ours and the command.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE) as command:
    if is_serving := command.stdout.readline().startswith(b"http://"):
        command.terminate()
    command.stdout.read()
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(0 if is_serving else command.returncode)
"""

METHOD = """
Each figure is one run of the whole command, start-up included, with the vector cache off. Reports
come from mskb_large. A document is one file, cut from the books and prose of the link corpora, and
`link` has {topics} topics at both sizes. `review` is timed until it prints its address. Growth up
to 10x is no faster than the input's.
"""


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def write_inputs(folder, data, scale):
    """The files that the commands read. Returns their sizes, in words for the table."""
    gold = harness.read_corpus(data / "extra" / "mskb_large.jsonl")[: round(REPORTS * scale)]
    few = gold[: round(FEW_REPORTS * scale)]
    write_rows(folder / "gold.jsonl", gold)
    write_rows(folder / "reports.jsonl", harness.without_gold(gold))
    write_rows(folder / "few.jsonl", harness.without_gold(few))
    write_rows(folder / "topics.jsonl", topics(data))
    sizes = {"reports": f"{len(gold):,} reports", "few": f"{len(few):,} reports"}
    for name, length in ("long", CHARACTERS), ("short", FEW_CHARACTERS):
        text = prose(data, round(length * scale))
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
        sizes[name] = f"{len(text):,} characters"
    return sizes


def topics(data):
    lines = (data / "links" / "think-python" / "queries.jsonl").read_bytes().splitlines()
    return [{"id": row["id"], "label": row["query"]} for row in map(json.loads, lines[:TOPICS])]


def prose(data, length):
    patterns = "think-python/*.md", "ods/*.md", "chroma/*.txt"
    paths = [path for pattern in patterns for path in sorted((data / "links").glob(pattern))]
    text = "\n\n".join(path.read_text(encoding="utf-8") for path in paths)
    if len(text) < length:
        raise ValueError(f"the link corpora have fewer than {length:,} characters")
    return text[:length]


def measure(command, folder):
    """Seconds, and peak megabytes."""
    done = subprocess.run(
        [sys.executable, "-c", METER, sys.executable, "-m", "textseam", *shlex.split(command)],
        cwd=folder,
        env=os.environ | {"TEXTSEAM_CACHE": "off"},
        capture_output=True,
        text=True,
    )
    if done.returncode or "words alone" in done.stderr:
        sys.exit(f"textseam {command}: {done.stderr}")
    seconds, peak = map(float, done.stdout.split())
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def run_all(data, scale):
    with tempfile.TemporaryDirectory() as folder:
        sizes = write_inputs(Path(folder), data, scale)
        return [(sizes[size], *measure(command, folder)) for command, size in COMMANDS]


def cells(command, usual, tenfold):
    (size, seconds, peak), (_, more_seconds, higher_peak) = usual, tenfold
    times = f"{seconds:.1f}", f"{more_seconds:.1f}", f"{more_seconds / seconds:.1f}x"
    peaks = f"{peak:,.0f}", f"{higher_peak:,.0f}", f"{higher_peak / peak:.1f}x"
    return [f"`{command}`", size, *times, *peaks]


def main():
    arguments = harness.parse_arguments(__doc__, percent=100)
    runs = [run_all(arguments.data, times * arguments.percent / 100) for times in (1, 10)]
    rows = [cells(command, *both) for (command, _), *both in zip(COMMANDS, *runs, strict=True)]
    header = ["Command", "1x is", "1x, s", "10x, s", "Growth", "1x, MB", "10x, MB", "Growth"]
    table = harness.table(header, rows, text_column=2)
    publish(
        "Ten times the input", "growth.py", arguments.percent, table, METHOD.format(topics=TOPICS)
    )


if __name__ == "__main__":
    main()
