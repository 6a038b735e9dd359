import pytest

from textseam._core import spool
from textseam.io import sources
from textseam.io.output import table
from textseam.io.tables import parquet
from textseam.segmenting import pipeline
from textseam.splitting import passes as splitting
from textseam.splitting import sample, training_set


@pytest.fixture
def small_sample(monkeypatch):
    """So that only some of the example tickets are learnt from. Worker processes don't see this."""
    monkeypatch.setattr(training_set, "_SAMPLE_SENTENCES", 150)


@pytest.fixture
def shrink(monkeypatch):
    """From its call on, a small input is handled as a vast one is."""

    def shrink(characters=5000):
        monkeypatch.setattr(sources, "BLOCK_BYTES", 3000)
        monkeypatch.setattr(parquet, "_ROWS_AT_ONCE", 7)
        monkeypatch.setattr(splitting, "BATCH_CHARACTERS", characters)
        monkeypatch.setattr(pipeline, "_TASK_CHARACTERS", characters)
        monkeypatch.setattr(sample, "_PILE", 3)
        monkeypatch.setattr(spool, "_KEPT", 2)
        monkeypatch.setattr(table, "_ROWS_AT_ONCE", 7)

    return shrink


@pytest.fixture(scope="session")
def texts(tickets):
    return [ticket["text"] for ticket in tickets]
