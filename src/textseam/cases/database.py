"""The file format of a case base."""

from textseam._core.database import Kind

VERSION = 3

_SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value);
CREATE TABLE cases (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    problem TEXT NOT NULL,
    solution TEXT NOT NULL,
    revised INTEGER NOT NULL,
    metadata TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    report_wording TEXT,
    cut_supplied INTEGER NOT NULL DEFAULT 0,
    solution_revised INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX cases_by_fingerprint ON cases (fingerprint);
CREATE TABLE reports (
    number INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
    text TEXT NOT NULL
);
CREATE TABLE fields (
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    PRIMARY KEY (name, value, number)
) WITHOUT ROWID;
CREATE INDEX fields_by_case ON fields (number);
CREATE TABLE terms (number INTEGER PRIMARY KEY, term TEXT NOT NULL UNIQUE);
CREATE TABLE features (
    number INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
    problem BLOB,
    solution BLOB,
    vector BLOB
);
CREATE INDEX features_without_terms ON features (number) WHERE problem IS NULL;
CREATE INDEX features_without_vector ON features (number) WHERE vector IS NULL
"""
# Where each case came from. `wording` is that of a report which came already cut.
_ORIGINS = """origins (
    number INTEGER PRIMARY KEY REFERENCES cases ON DELETE CASCADE,
    made_up_id INTEGER NOT NULL,
    wording TEXT,
    thread TEXT
)"""
# The cases that changed last, by which an index in memory catches up. A row's random `token`
# tells it from that of another history, as when a backup is restored.
_CHANGES = "changes (serial INTEGER PRIMARY KEY AUTOINCREMENT, number INTEGER, token INTEGER)"

# What stands for a message or a cell from which `revise` erased text, should it be added again.
_ERASURES = """erasures (
    number INTEGER NOT NULL REFERENCES cases ON DELETE CASCADE,
    text_hash TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (number, text_hash)
)"""

CASE_BASE = Kind(
    application_id=int.from_bytes(b"seam"),
    version=VERSION,
    schema=_SCHEMA,
    later_tables={_ORIGINS: 2, _CHANGES: 3, _ERASURES: 3},
    example="kb.db",
    foreign="not a textseam case base; give a file made by `textseam cases add`, or a new name",
    damaged="the case base is damaged; restore a backup, or add the reports to a new one",
    missing="no such case base; check the path, or add cases first",
)
