"""A real cluster: a scheduler and two worker processes, over TCP on this machine."""

import os
import socket
import time
from pathlib import Path

import dask
import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import textseam
import textseam.dask
from textseam import InputError
from textseam._core import workers


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            protocol="tcp://",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def kill_a_worker(client):
    """One that has work or results, if any has. Its nanny starts another."""
    deadline = time.monotonic() + 60
    while len(held := client.has_what()) < 2:
        assert time.monotonic() < deadline, "the last worker to be killed was not replaced"
        time.sleep(0.05)
    address = max(held, key=lambda worker: len(held[worker]))
    os.kill(client.run(os.getpid, workers=[address])[address], 9)


def test_files_are_segmented_alike(client, run, examples, shrink):
    shrink(1)
    arguments = "segment", examples / "handbook.md", "-", "--encoder", "none"
    found = run(*arguments, "--scheduler", client.scheduler.address, input="Short.")
    assert found.rows == run(*arguments, input="Short.").rows


def test_a_dataframe_is_segmented_alike(client, examples):
    column = pd.Series([(examples / "handbook.md").read_text(), None, "Short."], index=[5, 6, 7])
    lazy = textseam.dask.segment(dd.from_pandas(column, npartitions=3), encoder="none")
    found = client.compute(lazy).result()
    expected = textseam.segment(column, encoder="none")
    assert list(found[["id", "start", "text"]].itertuples(name=None)) == [
        (int(segment.document), segment.id, segment.start, segment.text) for segment in expected
    ]


def test_a_dataframe_of_chunks_has_their_headers_hashes_and_front_matter():
    column = pd.Series(["---\ntitle: Pumps\n---\n| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * 20])
    settings = {"max_chars": 90, "with_headings": True, "encoder": "none"}
    found = textseam.dask.segment(dd.from_pandas(column), **settings).compute(scheduler="sync")
    names = ["text_with_headings", "cut_reason", "content_hash"]
    expected = textseam.to_frame(textseam.segment(column, **settings))
    assert found[names].values.tolist() == expected[names].values.tolist()
    assert set(found["metadata"]) == {'{"title": "Pumps"}'}


def test_a_dataframe_is_split_alike_though_a_worker_dies(client, texts):
    column, labels = pd.Series(texts), {"3": [1]}
    with dask.config.set(scheduler=client):
        lazy = textseam.dask.split(dd.from_pandas(column, npartitions=18), labels=labels)
    kill_a_worker(client)
    found = client.compute(lazy).result()
    assert list(found.itertuples(name=None)) == [
        (int(split.id), split.problem, split.solution, split.confidence, ", ".join(split.flags))
        for split in textseam.split(column, labels=labels)
    ]


def test_files_are_split_alike_though_a_worker_dies(client, run, texts, shrink, monkeypatch):
    for name, part in ("a.parquet", texts[:50]), ("b.parquet", texts[50:]):
        pd.DataFrame({"text": part}).to_parquet(name)
    expected = run("split", "a.parquet", "b.parquet").stdout
    shrink()
    victims, result = [client], workers._result

    def result_after_a_death(future):
        if victims:
            kill_a_worker(victims.pop())
        return result(future)

    monkeypatch.setattr(workers, "_result", result_after_a_death)
    address = client.scheduler.address
    assert run("split", "a.parquet", "b.parquet", "--scheduler", address).stdout == expected
    assert not victims


def test_no_scheduler_is_one_line_and_harms_no_output(run, monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    Path("out.csv").write_text("old")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = run("split", "-", "--scheduler", address, "-o", "out.csv", input="A. B.")
    assert (result.exit_code, Path("out.csv").read_text()) == (1, "old")
    assert f"{address}: no Dask scheduler answers" in result.stderr


def test_a_malformed_address_is_one_line(run):
    assert "tcp://HOST:PORT" in run("split", "-", "--scheduler", "tcp://127.0.0.1:x").stderr


def test_results_with_an_empty_partition_can_be_stored(texts, tmp_path):
    frame = dd.from_pandas(pd.DataFrame({"text": texts[:4], "n": range(4)}), npartitions=2)
    column = frame[frame["n"] > 1]["text"]
    textseam.dask.split(column).to_parquet(tmp_path / "splits")
    textseam.dask.segment(column, encoder="none").to_parquet(tmp_path / "segments")
    for name in "splits", "segments":
        assert set(pd.read_parquet(tmp_path / name).index) == {2, 3}


@pytest.mark.parametrize(
    ("job", "name", "clashes"),
    [("segment", "id", True), ("split", "problem", True), ("split", "id", False)],
)
def test_an_index_named_like_a_column_is_warned_of(texts, tmp_path, caplog, job, name, clashes):
    column = dd.from_pandas(pd.Series(texts[:4]).rename_axis(name), npartitions=2)
    result = getattr(textseam.dask, job)(column, encoder="none")
    assert result.index.name == name
    assert ("call rename_axis('document')" in caplog.text) == clashes
    result.rename_axis("document").to_parquet(tmp_path / "stored")
    assert set(pd.read_parquet(tmp_path / "stored").index) == {0, 1, 2, 3}


def test_a_whole_dataframe_is_refused():
    with pytest.raises(InputError, match="one column"):
        textseam.dask.split(dd.from_pandas(pd.DataFrame({"text": ["A. B."]}), npartitions=1))


def test_threads_are_split_alike(client, threads, run, examples):
    column = pd.Series([row["messages"] for row in threads])
    with dask.config.set({"scheduler": client, "dataframe.convert-string": False}):
        lazy = textseam.dask.split(dd.from_pandas(column, npartitions=4))
    found = client.compute(lazy).result()
    expected = [(split.fix_text, split.solved) for split in textseam.split(column)]
    assert list(zip(found["fix"], found["solved"], strict=True)) == expected
    arguments = "split", examples / "threads.jsonl"
    assert run(*arguments, "--scheduler", client.scheduler.address).rows == run(*arguments).rows


def test_an_index_that_restarts_is_warned_of(tmp_path, caplog):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text(f"key,text\n{name},It leaks. Replaced the seal.\n")
    frame = dd.read_csv(tmp_path / "*.csv")
    with dask.config.set(scheduler="synchronous"):
        assert textseam.dask.split(frame.set_index("key")["text"]).compute().index.is_unique
        assert not caplog.text
        for function in textseam.dask.split, textseam.dask.segment:
            caplog.clear()
            function(frame["text"], encoder=None)
            assert "call set_index" in caplog.text
