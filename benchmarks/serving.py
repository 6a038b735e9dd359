"""Time searches in `textseam serve` while a writer adds and revises, and then kill the server.

    python benchmarks/serving.py DATA_FOLDER [--cases 100000] [--clients 8] [--seconds 60]

The case base is that of cases_speed.py.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from cases import gold_cases
from cases_speed import build, machine, numbered
from harness import parse_arguments, read_corpus, table, write_page

import textseam

WRITER_PAUSE = 0.2  # seconds
REVISES_EVERY = 50  # writes

SETTING = """
[A server](../serve.md) on loopback with {cases:,} cases, [made as for one process](cases-speed.md).
{clients} clients search without a pause for {seconds} seconds. Meanwhile a writer adds a case every
{pause} seconds and searches for it, and every {revises}th write is a revision, which writes the
file anew. Then the server is killed. Each query is really encoded. Server and clients shared
{cores} cores ({processor}), with a load average of {load:.1f}, this run included.
"""
HEADER = ["Query", "Searches a second", "Median, ms", "95th percentile", "Slowest"]
HEADER += ["Writes acknowledged", "Not found at once", "Lost"]


def call(connection, method, route, **fields):
    connection.request(method, f"/api/{route}", json.dumps(fields))
    response = connection.getresponse()
    answer = json.load(response)
    assert response.status == 200, answer
    return answer


def search_until_killed(address, queries, seed):
    """The seconds that each search took."""
    connection, rng, times = HTTPConnection(address), random.Random(seed), []
    with suppress(OSError, HTTPException):
        while True:
            start = time.perf_counter()
            call(connection, "POST", "search", query=rng.choice(queries))
            times.append(time.perf_counter() - start)
    return times


def write_until_killed(address, texts):
    """The solutions that the server acknowledged, by id, and how many it did not find at once."""
    connection, written, missed = HTTPConnection(address), {}, 0
    with suppress(OSError, HTTPException):
        for number in count(1):
            id, solution = f"new-{time.time_ns()}", f"Replaced part {time.time_ns()}."
            if number % REVISES_EVERY:
                case = texts[number % len(texts)] | {"id": id, "solution": solution}
                call(connection, "POST", "cases", cases=[case])
            else:
                id = str(number)
                call(connection, "PATCH", "case", id=id, solution=solution)
            written[id] = solution
            found = call(connection, "POST", "search", query=solution, group=False, top=20)
            missed += id not in [match["id"] for match in found]
            time.sleep(WRITER_PAUSE)
    return written, missed


def trial(path, texts, queries, arguments):
    command = [sys.executable, "-m", "textseam", "serve", path, "--port", "0", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        address = urlsplit(server.stdout.readline().strip()).netloc
        with ThreadPoolExecutor(arguments.clients + 1) as pool:
            writer = pool.submit(write_until_killed, address, texts)
            clients = [
                pool.submit(search_until_killed, address, queries, seed)
                for seed in range(arguments.clients)
            ]
            time.sleep(arguments.seconds)
            server.kill()
    times = np.concatenate([client.result() for client in clients])
    (written, missed), base = writer.result(), textseam.CaseBase(path)
    lost = sum(id not in base or base.get(id).solution != text for id, text in written.items())
    speeds = len(times) / arguments.seconds, *1000 * np.percentile(times, [50, 95, 100])
    return [*map(round, speeds), len(written), missed, lost]


def main():
    os.environ["TEXTSEAM_CACHE"] = "off"  # or a repeated query would cost no encoding
    arguments = parse_arguments(__doc__, cases=100_000, clients=8, seconds=60)
    texts = gold_cases(read_corpus(arguments.data / "extra" / "mskb_large.jsonl"))
    problems = [case["problem"] for case in texts]
    kinds = {
        "10 words": [" ".join(problem.split()[:10]) for problem in problems],
        "A whole problem": problems,
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cases.db")
        list(build(textseam.CaseBase(path), list(numbered(texts, arguments.cases))))
        rows = [[kind, *trial(path, texts, queries, arguments)] for kind, queries in kinds.items()]
    setting = SETTING.format(
        pause=WRITER_PAUSE, revises=REVISES_EVERY, **vars(arguments), **machine()
    )
    write_page("serving", "Serving a team", "serving.py", setting, table(HEADER, rows))


if __name__ == "__main__":
    main()
