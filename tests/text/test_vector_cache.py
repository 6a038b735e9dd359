import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from textseam.text.encoder import vector_cache
from textseam.text.encoder.vector_cache import VectorCache

cache = VectorCache(b"model")


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTSEAM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "vectors-1.sqlite"


def test_values_come_back_by_model_and_text(file):
    cache.put({"a secret": b"1", "\ud800": b"2"})
    assert cache.get(["a secret", "other", "\ud800"]) == {"a secret": b"1", "\ud800": b"2"}
    assert VectorCache(b"another").get(["a secret"]) == {}
    assert b"secret" not in file.read_bytes()


def test_it_can_be_turned_off(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TEXTSEAM_CACHE", "off")
    cache.put({"a": b"1"})
    assert (cache.get(["a"]), list(tmp_path.iterdir())) == ({}, [])


def test_it_lives_among_the_users_caches(tmp_path, monkeypatch):
    monkeypatch.delenv("TEXTSEAM_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    cache.put({"a": b"1"})
    assert (tmp_path / "textseam" / "vectors-1.sqlite").is_file()


def test_the_oldest_go_first(file, monkeypatch):
    monkeypatch.setattr(vector_cache, "_MAX_BYTES", 300_000)
    texts = list(map(str, range(1000)))
    for start in range(0, 1000, 10):
        cache.put(dict.fromkeys(texts[start : start + 10], bytes(1536)))
    kept = list(cache.get(texts))
    assert len(kept) > 100
    assert kept == texts[-len(kept) :]
    assert file.stat().st_size < 350_000


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: shutil.rmtree(file.parent),
        lambda file: file.write_bytes(b"no database" * 1000),
        lambda file: file.write_bytes(file.read_bytes()[:20_000]),
        lambda file: file.write_bytes(file.read_bytes().replace(b"right", b"wrong")),
    ],
)
def test_it_recovers_from_deletion_and_damage(spoil, file):
    cache.put({"a": b"right"})
    spoil(file)
    assert cache.get(["a"]) == {}
    cache.put({"a": b"right"})
    assert cache.get(["a"]) == {"a": b"right"}


def test_random_damage_never_gives_a_wrong_value(file):
    rng = random.Random(0)
    values = {str(number): rng.randbytes(100) for number in range(200)}
    cache.put(values)
    sound = file.read_bytes()
    for _ in range(100):
        damaged = bytearray(sound)
        for place in [rng.randrange(200), *rng.choices(range(len(sound)), k=30)]:
            damaged[place] = rng.randrange(256)
        file.write_bytes(damaged)
        assert cache.get(values).items() <= values.items()
        cache.put(values)


def test_a_folder_that_cannot_be_made_is_passed_over(file):
    file.parent.touch()
    cache.put({"a": b"1"})
    assert cache.get(["a"]) == {}


def test_a_read_only_cache_is_still_read(monkeypatch):
    cache.put({"a": b"1"})
    connect = sqlite3.connect  # file permissions don't stop root
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, timeout: connect(f"{path.as_uri()}?mode=ro", uri=True)
    )
    cache.put({"b": b"2"})
    assert cache.get(["a", "b"]) == {"a": b"1"}


def test_a_locked_cache_is_left_alone(file, monkeypatch):
    monkeypatch.setattr(vector_cache, "_LOCK_SECONDS", 0)
    cache.put({"a": b"1"})
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        cache.put({"b": b"2"})
    assert cache.get(["a", "b"]) == {"a": b"1"}


def test_processes_write_side_by_side():
    script = (
        "import sys; from textseam.text.encoder.vector_cache import VectorCache\n"
        "for n in range(30): VectorCache(b'model').put({f'{sys.argv[1]}{n}': b'%d' % n})"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    expected = {f"{name}{n}": b"%d" % n for name in "abc" for n in range(30)}
    assert cache.get(expected) == expected
