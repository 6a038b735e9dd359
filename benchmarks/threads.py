"""How well `split` finds the fix in threads. Writes docs/benchmarks/threads.md.

python benchmarks/threads.py DATA_FOLDER
"""

import json
import sys
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from harness import parse_arguments, table, write_page

import textseam
from textseam.splitting.threads import model

sys.path.append(str(Path(__file__).parents[1] / "training"))
import train_fix

LABELS = 20


def split(threads, **options):
    rows = [{"id": str(number), "messages": posts} for number, posts in enumerate(threads)]
    return textseam.split(rows, **options)


def found(corpus, first_scored=0, **options):
    """The share of solved threads whose fix opens in a message that people marked."""
    splits = split([row["posts"] for row in corpus], **options)
    pairs = list(zip(splits, corpus, strict=True))[first_scored:]
    return mean(
        bool(one.fix) and one.fix[0].message in row["solution"]
        for one, row in pairs
        if row["solution"]
    )


def found_with_labels(corpus):
    fixes = [next(iter(row["solution"]), None) for row in corpus[:LABELS]]
    labels = [{"id": str(number), "fix": fix} for number, fix in enumerate(fixes)]
    return found(corpus, LABELS, labels=labels)


def found_by_rule(corpus, rule):
    return mean(rule(row["posts"]) in row["solution"] for row in corpus if row["solution"])


def longest_by_another(posts):
    replies = [n for n, post in enumerate(posts) if post["author"] != posts[0]["author"]]
    return max(replies, key=lambda n: len(posts[n]["text"]), default=1)


def with_open_threads(corpus):
    """Where a corpus has no outcomes, every other thread is ended before its solution."""
    for number, row in enumerate(corpus):
        first = min(row["solution"], default=0)
        if "solved" in row:
            yield row["posts"], row["solved"]
        elif number % 2 and first > 1:
            yield row["posts"][:first], False
        elif first:
            yield row["posts"], True


def solved_figures(corpus, **options):
    """AUC among threads of one size; solved and open threads given a fix; calibration error."""
    threads, truths = zip(*with_open_threads(corpus), strict=True)
    chances, fixes, excess = defaultdict(list), defaultdict(list), defaultdict(float)
    for one, is_solved in zip(split(threads, **options), truths, strict=True):
        chances[len(one.messages), is_solved].append(one.solved)
        fixes[is_solved].append(bool(one.fix))
        excess[min(int(10 * one.solved), 9)] += one.solved - is_solved
    wins = [
        (high > low) + (high == low) / 2
        for size in {size for size, _ in chances}
        for high, low in product(chances[size, True], chances[size, False])
    ]
    error = sum(map(abs, excess.values())) / len(threads)
    return [mean(wins), float(mean(fixes[True])), float(mean(fixes[False])), error]


def weights_without(name, training):
    weights = train_fix.train({key: own for key, own in training.items() if key != name}, "en")
    return patch.object(model, "built_in_weights", lambda lexicon: weights)


def with_mean(rows):
    return [*rows, ["**mean**", *map(mean, list(zip(*rows, strict=True))[1:])]]


def main():
    data = parse_arguments(__doc__).data
    training, fix_rows, solved_rows = train_fix.read_corpora(data), [], []
    for path in sorted(data.glob("threads/*.jsonl")):
        corpus = list(map(json.loads, path.read_bytes().splitlines()))
        has_fixes = any(row["solution"] for row in corpus)
        with weights_without(path.stem, training):
            unseen_solved, unseen_found = solved_figures(corpus)[:3], has_fixes and found(corpus)
        wordless = solved_figures(corpus, language="none")[0]
        solved_rows.append([path.stem, *solved_figures(corpus), *unseen_solved, wordless])
        if has_fixes:
            rules = (found_by_rule(corpus, rule) for rule in (lambda _: 1, longest_by_another))
            ours = found(corpus), unseen_found, found(corpus, language="none")
            fix_rows.append([path.stem, *rules, *ours, found_with_labels(corpus)])
    fix_header = "Corpus", "First reply", "Longest by another", "`split`", "Unseen", "No lexicon"
    solved_header = "Corpus", "AUC", "Kept", "False fix", "Calibration error"
    write_page(
        "threads",
        "Finding the fix in threads",
        "threads.py",
        INTRODUCTION,
        "## Which message tells the fix",
        FIX_METHOD,
        table([*fix_header, f"{LABELS} labels"], with_mean(fix_rows)),
        "## Whether any does",
        SOLVED_METHOD,
        table(
            [*solved_header, "Unseen: AUC", "Kept", "False fix", "No lexicon: AUC"],
            with_mean(solved_rows),
        ),
    )


INTRODUCTION = """
The weights of [the named features](../threads-method.md) and the settings were fitted on these
corpora. "Unseen" fits the weights without the corpus that is scored, and is the better guide to
yours. "No lexicon" is `--language none`, as other languages than English are treated.
"""
FIX_METHOD = """
The share of solved threads whose `fix` opens in a message that people marked as the solution. A
thread that gets no fix counts as a miss; the two rules always name one. An unmarked reply may be a
good fix too. The labels are those of the first threads, which are then not scored.
"""
SOLVED_METHOD = """
AUC says how often `solved` ranks a solved thread above an open one with as many messages. "Kept"
and "False fix" are the shares of solved and of open threads that are given a fix. The calibration
error is in ten bins. jira_helpdesk has its staff's outcomes. In the forums, every other thread is
made an open one by ending it before its marked solution, so many of those still hold advice.
"""

if __name__ == "__main__":
    main()
