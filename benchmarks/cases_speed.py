"""Time `add` and `search` in a large case base.

    python benchmarks/cases_speed.py DATA_FOLDER [--cases 100000]

The cases are the gold splits of DATA_FOLDER/extra/mskb_large.jsonl.
"""

import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice, permutations, repeat
from pathlib import Path
from unittest.mock import patch

import numpy as np
from cases import gold_cases
from harness import parse_arguments, read_corpus, table, write_page

import textseam
from textseam.text.encoder import Encoder

QUERIES = 200

SETTING = """
A [case base](../cases.md) of {cases:,} cases and {megabytes:.0f} MB: {texts:,} articles of the
Microsoft Knowledge Base, repeated. The stored vectors are random, which costs a search the same as
real ones. Each query is really encoded, with the encoder's cache off. The machine had {cores} cores
({processor}) and a load average of {load:.1f}, this run included.
"""
SEARCHES = """
## Searches in an open case base

The filters allow three teams of seven, other ones each time, and the priority of three cases in
four. The cases that have a value are kept in memory after its first use.
"""


def seconds(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def numbered(texts, count):
    for number, case in enumerate(islice(cycle(texts), count)):
        metadata = {"team": number % 7, "priority": "normal" if number % 4 else "high"}
        yield case | {"id": str(number), "metadata": metadata}


def build(base, cases):
    """A row for each step."""
    base.add([], language="en")
    base.search("so that the real encoder is checked before it is replaced")
    rng, step = np.random.default_rng(0), len(cases) // 5
    with patch.object(Encoder, "encode", lambda _, texts: rng.normal(size=(len(texts), 384))):
        for start in range(0, len(cases), step):
            took = seconds(base.add, cases[start : start + step])
            yield f"Add {step:,} cases to {start:,}, without splitting and encoding", took


def filters():
    """Three teams of seven, other ones each time, and the priority that most cases have."""
    return cycle({"team": teams, "priority": "normal"} for teams in permutations(range(7), 3))


def percentiles(base, queries, wheres=None, **options):
    base.search(queries[0], **options)
    searches = zip(queries, wheres or repeat(None), strict=False)
    times, processor_times = [], []
    for text, where in searches:
        start = time.process_time()
        times.append(seconds(base.search, text, where=where, **options))
        processor_times.append(time.process_time() - start)
    figures = *np.percentile(times, [50, 95]), np.percentile(processor_times, 95)
    return [f"{1000 * figure:.0f}" for figure in figures]


def searches_table(base, problems):
    short = [" ".join(problem.split()[:10]) for problem in problems]
    rows = [
        ["`auto`, 10 words", *percentiles(base, short)],
        ["`auto`, 10 words, two filters", *percentiles(base, short, filters())],
        ["`auto`, a whole problem, two filters", *percentiles(base, problems, filters())],
    ]
    for method in "bm25", "cosine", "translation":
        rows.append([f"`{method}`, 10 words", *percentiles(base, short, method=method)])
    whole = percentiles(base, problems, method="translation")
    rows.append(["`translation`, a whole problem", *whole])
    return table(["Search, ms", "Median", "95th percentile", "The same, in processor time"], rows)


def single_steps(base, path, texts):
    yield "Add 10, encoded", seconds(base.add, [case | {"id": None} for case in texts[:10]])
    yield "The next search, which loads the index", seconds(base.search, "cannot print")
    took = seconds(base.search, "cannot print", where={"priority": "normal"})
    yield "A search with the first use of that priority", took
    command = [sys.executable, "-m", "textseam", "cases", "search", path, "cannot print"]
    took = seconds(subprocess.run, command, check=True, capture_output=True)
    yield "One search from the command line", took


def machine():
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    processor = name[1] if name else platform.machine()
    return {"cores": os.cpu_count(), "processor": processor, "load": os.getloadavg()[0]}


def main():
    os.environ["TEXTSEAM_CACHE"] = "off"  # or a repeated query would cost no encoding
    arguments = parse_arguments(__doc__, cases=100_000)
    texts = gold_cases(read_corpus(arguments.data / "extra" / "mskb_large.jsonl"))
    with tempfile.TemporaryDirectory() as folder:
        base = textseam.CaseBase(path := Path(folder, "cases.db"))
        steps = list(build(base, list(numbered(texts, arguments.cases))))
        steps += single_steps(base, path, texts)
        problems = [case["problem"] for case in texts[:: len(texts) // QUERIES]]
        searches = searches_table(base, problems)
        size = {"cases": arguments.cases, "megabytes": path.stat().st_size / 1e6}
    setting = SETTING.format(texts=len(texts), **size, **machine())
    blocks = setting, SEARCHES, searches, "## Other steps", table(["Step", "Seconds"], steps)
    write_page("cases-speed", "The speed of a case base", "cases_speed.py", *blocks)


if __name__ == "__main__":
    main()
