import hashlib
import json
import logging
import os
import pickle
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnxruntime
import pytest

from textseam import CaseBase, InputError, Splitter
from textseam.splitting import stored as model_files
from textseam.text.encoder import choose_encoder, load_encoder
from textseam.text.encoder import hub as hubs
from textseam.text.encoder.hub import model_file
from textseam.text.encoder.onnx_encoder import OnnxEncoder

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
GRAPH = b"\x6a\x1b\x0a\x08location\x12\x0fmodel.onnx_data"  # a tensor's external_data
WORDS = {"?": 0, "a": 1, "b": 2, "c": 3}
TOKENIZER = {
    "version": "1.0",
    "added_tokens": [],
    "pre_tokenizer": {"type": "Whitespace"},
    "model": {
        "type": "WordPiece",
        "vocab": WORDS,
        "unk_token": "?",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
    },
}


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTSEAM_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "model").mkdir()
    (folder / "tokenizer.json").write_text(json.dumps(TOKENIZER))
    (folder / "model.onnx").write_text("weights")
    return folder


@pytest.fixture
def runtime(monkeypatch):
    """A stand-in for ONNX Runtime, whose model gives each token a dimension of its own."""
    log = SimpleNamespace(offered=[CPU], broken=[], started=[], rows=[], outputs=["states"])

    class Session:
        def __init__(self, path, options, providers, enable_fallback):
            if providers[0] in log.broken:
                raise RuntimeError("no driver")
            log.started.append(providers[0])
            self.get_providers = lambda: providers

        def get_inputs(self):
            return [SimpleNamespace(name="input_ids")]

        def get_outputs(self):
            return [SimpleNamespace(name=name) for name in log.outputs]

        def run(self, names, inputs):
            if names != ["states"]:
                return [np.ones((len(inputs["input_ids"]), len(WORDS)))]
            log.rows += inputs["input_ids"].tolist()
            return [np.eye(len(WORDS), dtype=np.float32)[inputs["input_ids"]]]

    monkeypatch.setattr(onnxruntime, "InferenceSession", Session)
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: log.offered)
    return log


def test_vectors_are_unit_means_in_the_order_given(model, runtime):
    steps = []
    vectors = OnnxEncoder(str(model)).encode(["a b", "c", "a b", "a a a b b b b"], steps.append)
    half = 0.5**0.5
    expected = [[0, half, half, 0], [0, 0, 0, 1], [0, half, half, 0], [0, 0.6, 0.8, 0]]
    assert vectors == pytest.approx(np.array(expected))
    assert runtime.rows.count([1, 2]) == 1
    assert sum(steps) == 4


def test_a_long_text_is_known_by_its_opening(model, runtime):
    OnnxEncoder(str(model)).encode(["a " * 300 + "b"])
    assert runtime.rows[-1] == [1] * 255 + [2]


def configure(model, files):
    for name, settings in files.items():
        (model / name).parent.mkdir(exist_ok=True)
        (model / name).write_text(json.dumps(settings))


@pytest.mark.parametrize(
    ("settings", "direction"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, [0, 1, 0, 0]),
        ({"pooling_mode_mean_tokens": True}, [0, 1, 2, 1]),
        ({"pooling_mode_max_tokens": True}, [0, 1, 1, 1]),
        ({"pooling_mode_lasttoken": True}, [0, 0, 0, 1]),
        ({"pooling_mode": "weightedmean"}, [0, 1, 5, 4]),
        ({"pooling_mode": ["lasttoken", "cls"]}, [0, 0, 0, 1, 0, 1, 0, 0]),
    ],
)
def test_a_model_is_pooled_as_it_says(settings, direction, model, runtime):
    OnnxEncoder(str(model)).encode(["a b b c"])  # the cache must not answer with this
    configure(model, {"1_Pooling/config.json": settings})
    (vector,) = OnnxEncoder(str(model)).encode(["a b b c"])
    assert vector == pytest.approx(direction / np.linalg.norm(direction))


@pytest.mark.parametrize(
    ("output", "plain", "expected"),
    [
        ("sentence_embedding", False, [0.5] * 4),
        ("sentence_embedding", True, [0, 1, 0, 0]),
        ("pooler_output", False, [0, 1, 0, 0]),
    ],
)
def test_a_graph_may_do_its_own_pooling(output, plain, expected, model, runtime):
    runtime.outputs.append(output)
    assert OnnxEncoder(str(model), plain).encode(["a"]).tolist() == [expected]


@pytest.mark.parametrize(
    ("sentence", "tokenizer", "positions", "expected"),
    [(128, 512, 512, 128), (None, 300, 302, 300), (None, 10**30, 64, 64), (8192, 9, 9, 512)],
)
def test_a_model_reads_as_much_as_it_says(sentence, tokenizer, positions, expected, model, runtime):
    files = {
        "sentence_bert_config.json": {"max_seq_length": sentence},
        "tokenizer_config.json": {"model_max_length": tokenizer},
        "config.json": {"max_position_embeddings": positions},
    }
    configure(model, files)
    OnnxEncoder(str(model)).encode(["a " * 900])
    assert len(runtime.rows[-1]) == expected


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"pooling_mode": "sum"}, "unknown pooling"), (3, "not a JSON object")],
)
def test_bad_settings_are_refused(settings, message, model, runtime):
    configure(model, {"1_Pooling/config.json": settings})
    with pytest.raises(InputError, match=message):
        OnnxEncoder(str(model))


def test_missing_weights_are_named(model, runtime):
    (model / "model.onnx").write_bytes(GRAPH)
    with pytest.raises(InputError, match=r"lacks model\.onnx_data"):
        OnnxEncoder(str(model))


@pytest.mark.parametrize(("plain", "expected"), [(False, [0, 1, 0, 0]), (True, [0.5] * 4)])
def test_a_pickled_encoder_keeps_its_pooling(plain, expected, model, runtime):
    configure(model, {"1_Pooling/config.json": {"pooling_mode": "cls"}})
    encoder = pickle.loads(pickle.dumps(load_encoder(str(model), plain)))
    assert encoder.encode(["a b c ?"]).tolist() == [expected]


@pytest.mark.parametrize("is_recorded", [True, False])
def test_a_case_base_keeps_the_pooling_that_it_began_with(is_recorded, model, runtime, tmp_path):
    configure(model, {"1_Pooling/config.json": {"pooling_mode": "cls"}})
    path, first = tmp_path / "kb.db", load_encoder(str(model), plain=not is_recorded)
    CaseBase(path, encoder=first).add({"problem": "a b b b", "solution": "Cleaned."})
    for choice in "auto", model:
        with closing(sqlite3.connect(path)) as database, database:
            if not is_recorded:
                database.execute("DELETE FROM settings WHERE name = 'encoder_has_own_recipe'")
        CaseBase(path, encoder=choice).add({"problem": "a c c c", "solution": "Reset."})
        stored = database_vectors(path)
        assert stored == (
            [[0, 127, 0, 0]] * 2 if is_recorded else [[0, 42, 127, 0], [0, 42, 0, 127]]
        )
        assert CaseBase(path, encoder=choice).search("a b b b")[0].solution == "Cleaned."


@pytest.mark.parametrize(("is_recorded", "tokens"), [(True, 3), (False, 6)])
def test_a_split_model_keeps_the_length_that_it_learnt_with(
    is_recorded, tokens, model, runtime, tickets, tmp_path
):
    configure(model, {"sentence_bert_config.json": {"max_seq_length": 3}})
    Splitter(encoder=model).fit([row["text"] for row in tickets]).save(path := tmp_path / "m")
    if not is_recorded:
        fields = model_files.unpack(path.read_bytes(), "m")
        del fields["encoder_has_own_recipe"]
        path.write_bytes(model_files.pack(fields))
    runtime.rows.clear()
    Splitter.load(path).predict(["One two three four five. Six seven eight nine ten."])
    assert max(map(len, runtime.rows)) == tokens


def database_vectors(path):
    with closing(sqlite3.connect(path)) as database:
        return [list(vector) for (vector,) in database.execute("SELECT vector FROM features")]


def test_the_hubs_log_level_is_restored(monkeypatch, caplog):
    def fail(*arguments, **keywords):
        logging.getLogger("huggingface_hub.file_download").warning("retrying")
        raise OSError

    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", fail)
    caplog.set_level(logging.INFO, "huggingface_hub")
    with pytest.raises(InputError, match="could not be downloaded"):
        model_file("some/model", "tokenizer.json")
    assert (logging.getLogger("huggingface_hub").level, caplog.text) == (logging.INFO, "")


def test_a_cached_run_loads_no_model_and_gives_the_same_bits(model, runtime):
    first = OnnxEncoder(str(model)).encode(["a b", "c \ud800"])
    second = OnnxEncoder(str(model)).encode(["c \ud800", "a b"])
    assert runtime.started == [CPU]
    assert np.array_equal(first, second[::-1])


def test_a_copy_of_the_model_shares_its_vectors(model, runtime, tmp_path):
    OnnxEncoder(str(model)).encode(["a"])
    OnnxEncoder(str(shutil.copytree(model, tmp_path / "copy"))).encode(["a", "b"])
    assert (runtime.rows.count([1]), runtime.rows.count([2])) == (1, 1)


@pytest.mark.parametrize("name", ["model.onnx", "model.onnx_data", "tokenizer.json"])
def test_a_changed_model_encodes_anew(name, model, runtime):
    OnnxEncoder(str(model)).encode(["a"])
    with (model / name).open("a") as file:
        file.write(" ")
    OnnxEncoder(str(model)).encode(["a"])
    assert runtime.rows.count([1]) == 2


@pytest.mark.parametrize(
    ("offered", "broken", "chosen"),
    [
        (["TensorrtExecutionProvider", CUDA, CPU], [], CUDA),
        (["DmlExecutionProvider", CPU], [], "DmlExecutionProvider"),
        (["CoreMLExecutionProvider", "AzureExecutionProvider", CPU], [], CPU),
        ([CUDA, CPU], [CUDA], CPU),
    ],
)
def test_a_gpu_is_used_if_it_starts(offered, broken, chosen, model, runtime, caplog):
    runtime.offered, runtime.broken = offered, broken
    assert OnnxEncoder(str(model)).encode(["a"]).tolist() == [[0, 1, 0, 0]]
    assert runtime.started == [chosen]
    assert caplog.messages == [f"{name} did not start: encoding on the CPU" for name in broken]


def test_a_broken_model_is_refused_at_once_every_time(model):
    for _ in range(2):
        with pytest.raises(InputError, match="not an ONNX model"):
            choose_encoder(str(model), "en")


def test_auto_reads_only_english(caplog):
    assert choose_encoder("auto", "de") is None
    assert "only English" in caplog.text


def test_the_default_model_knows_what_is_alike(encoder):
    disk, drive, cat = encoder.encode(["The disk is full.", "No space on the drive.", "Cats purr."])
    assert disk @ drive > 0.5 > 0.2 > disk @ cat
    assert encoder.encode([]).shape == (0, 384)


def test_no_vector_of_the_default_model_depends_on_its_batch(encoder, monkeypatch):
    monkeypatch.setenv("TEXTSEAM_CACHE", "off")
    texts = ["The disk is full.", "The fan is loud.", "Cats purr at night."]  # as many tokens
    alone = np.vstack([encoder.encode([text]) for text in texts])
    assert np.array_equal(encoder.encode(texts), alone)


def test_offline_the_full_weights_serve_if_they_are_there(model, runtime, monkeypatch):
    def on_disk(_, name, revision):
        return str(path) if (path := model / Path(name).name).exists() else None

    def unreachable(*_):
        raise hubs.UnreachableError("offline")

    monkeypatch.setattr(hubs, "_cached", on_disk)
    monkeypatch.setattr(hubs, "_from_hub", unreachable)
    assert OnnxEncoder(hubs.DEFAULT_MODEL).encode(["c"]).tolist() == [[0, 0, 0, 1]]


class TestHub:
    """In a process of its own, because the hub's client reads its settings once."""

    @pytest.fixture
    def hub(self):
        state = SimpleNamespace(files={}, hangs_up=False, requests=[])

        class Handler(BaseHTTPRequestHandler):
            def do_HEAD(self):
                state.requests.append(self.path)
                if state.hangs_up:
                    return b""
                content = state.files.get(self.path.rpartition("/")[2], b"")
                self.send_response(200 if content else 404)
                if not content:
                    self.send_header("X-Error-Code", "EntryNotFound")
                self.send_header("Content-Length", str(len(content)))
                self.send_header("ETag", hashlib.sha256(content).hexdigest())
                self.send_header("X-Repo-Commit", "0" * 40)
                self.end_headers()
                return content

            def do_GET(self):
                self.wfile.write(self.do_HEAD())

            def log_message(self, *arguments):
                pass

        with HTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            state.url = f"http://127.0.0.1:{server.server_port}"
            yield state
            server.shutdown()

    @pytest.fixture
    def segment(self, hub, tmp_path):
        def segment(*arguments, **variables):
            inherited = {k: v for k, v in os.environ.items() if not k.startswith("HF_")}
            own = {"HF_HOME": str(tmp_path), "HF_ENDPOINT": hub.url, "NO_PROXY": "127.0.0.1"}
            return subprocess.run(
                [sys.executable, "-m", "textseam", "segment", "-", "--language", "en", *arguments],
                input="The disk is full. Cats purr.",
                env=inherited | own | variables,
                capture_output=True,
                text=True,
            )

        return segment

    @pytest.mark.parametrize(("offline", "requests"), [("1", 0), ("0", 1)])
    def test_without_a_network_auto_says_one_line(self, offline, requests, hub, segment):
        hub.hangs_up = True
        done = segment("--quiet", HF_HUB_OFFLINE=offline)
        assert done.stderr == (
            "the encoder Xenova/all-MiniLM-L6-v2 can't be had: using words alone\n"
        )
        assert json.loads(done.stdout)["text"] == "The disk is full. Cats purr."
        assert sum("/resolve/" in path for path in hub.requests) == requests

    def test_all_of_a_model_is_downloaded_and_asked_for_once(self, hub, segment, tmp_path):
        hub.files = {
            "model.onnx": GRAPH,
            "model.onnx_data": b"weights",
            "tokenizer.json": json.dumps(TOKENIZER).encode(),
            "sentence_bert_config.json": b'{"max_seq_length": 128}',
        }
        for _ in range(2):
            hub.requests.clear()
            assert "not an ONNX model" in segment("--encoder", "some/model").stderr
        (snapshot,) = tmp_path.glob("hub/*/snapshots/*")
        assert (snapshot / "onnx" / "model.onnx_data").read_bytes() == b"weights"
        assert (snapshot / "sentence_bert_config.json").is_file()
        assert hub.requests == []

    def test_a_download_is_announced_and_made_once(self, hub, segment):
        hub.files["tokenizer.json"] = json.dumps(TOKENIZER).encode().ljust(200_000)
        arguments = "--encoder", "none", "--max-tokens", "50", "--tokenizer", "some/model"
        first = segment(*arguments)
        assert first.stderr.startswith("downloading tokenizer.json of some/model (0.2 MB), once")
        hub.requests.clear()
        second = segment(*arguments)
        assert (second.returncode, second.stdout, hub.requests) == (0, first.stdout, [])
