"""What `redact` masks in corpora that hold little that is private, and how fast.

    python benchmarks/redaction.py DATA_FOLDER

Whatever it masks in them may be a false alarm, so the counts are an upper bound on those.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from textseam.io.reports import stream_reports
from textseam.text.redaction.masks import PLACEHOLDER
from textseam.text.redaction.redactor import Redactor

CORPORA = [
    "extra/mskb_large.jsonl",
    "cases/firefox_duplicates/reports.jsonl",
    "cases/gitbugs/reports.jsonl",
    "incidents/maintnet.jsonl",
    "reports/cpsc_recalls.jsonl",
    "reports/dvsa_recalls.jsonl",
    "reports/nhtsa_recalls.jsonl",
    "threads/jira_helpdesk.jsonl",
]


def placeholders_in(documents):
    found = (match[0] for one in documents for match in PLACEHOLDER.finditer(one.text))
    return Counter(placeholder.strip("[] 0123456789") for placeholder in found)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for name in CORPORA:
        reports = list(stream_reports([data / name]))
        start = time.process_time()
        redacted = [Redactor([r.text], r.messages, r.metadata).document(r) for r in reports]
        speed = sum(len(r.text) for r in reports) / (time.process_time() - start) / 1e6
        changed = sum(old.text != new.text for old, new in zip(reports, redacted, strict=True))
        masks = dict(placeholders_in(redacted) - placeholders_in(reports))
        print(f"{name}: {changed} of {len(reports)} changed, {masks}, {speed:.1f}M characters/s")


if __name__ == "__main__":
    main()
