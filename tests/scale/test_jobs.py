import pytest

import textseam
from textseam import InputError
from textseam.splitting.threads import sample as thread_sample


def test_jobs_split_alike(texts, shrink):
    expected = textseam.split(texts, labels={"3": [1]})
    shrink()
    assert textseam.split(texts, labels={"3": [1]}, jobs=2) == expected


def test_jobs_segment_alike_and_pass_on_warnings(run, examples, shrink):
    shrink(1)
    arguments = "segment", examples / "handbook.md", "-", "--encoder", "none", "--segments", 3
    alone, together = (run(*arguments, "--jobs", jobs, input="Short.") for jobs in (1, 2))
    assert (together.rows, together.stderr) == (alone.rows, alone.stderr)
    assert "1 segments, not 3" in together.stderr


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"jobs": 0}, "jobs must be a whole number"),
        ({"jobs": 2, "max_tokens": 9, "tokenizer": lambda text: 1}, "use one job"),
    ],
)
def test_misuse_names_its_cause(settings, message):
    with pytest.raises(InputError, match=message):
        textseam.segment("Some text.", encoder="none", **settings)


def test_jobs_and_a_scheduler_exclude_each_other(run):
    assert run("split", "-", "--jobs", 2, "--scheduler", "tcp://127.0.0.1:1").exit_code == 2


def test_jobs_and_batches_split_threads_alike(threads, shrink, monkeypatch):
    monkeypatch.setattr(thread_sample, "_SAMPLE_THREADS", 25)
    expected = textseam.split(threads)
    shrink()
    assert textseam.split(threads) == expected
    assert textseam.split(threads, jobs=2) == expected
