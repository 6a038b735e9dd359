import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import onnxruntime
import pytest

from textseam._core.errors import InputError
from textseam.text.encoder import choose_encoder
from textseam.text.encoder.onnx_encoder import OnnxEncoder

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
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
    log = SimpleNamespace(offered=[CPU], broken=[], started=[], rows=[])

    class Session:
        def __init__(self, path, options, providers, enable_fallback):
            if providers[0] in log.broken:
                raise RuntimeError("no driver")
            log.started.append(providers[0])
            self.get_providers = lambda: providers

        def get_inputs(self):
            return [SimpleNamespace(name="input_ids")]

        def run(self, names, inputs):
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

    def test_a_download_is_announced_and_made_once(self, hub, segment):
        hub.files["tokenizer.json"] = json.dumps(TOKENIZER).encode().ljust(200_000)
        arguments = "--encoder", "none", "--max-tokens", "50", "--tokenizer", "some/model"
        first = segment(*arguments)
        assert first.stderr.startswith("downloading tokenizer.json of some/model (0.2 MB), once")
        hub.requests.clear()
        second = segment(*arguments)
        assert (second.returncode, second.stdout, hub.requests) == (0, first.stdout, [])
