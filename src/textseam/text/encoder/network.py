"""An ONNX sentence model, run on a GPU where there is one."""

import mmap
import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from textseam._core.arrays import Floats, unit_rows
from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.text.encoder.recipe import Recipe

_CPU = "CPUExecutionProvider"
# Not TensorRT or Core ML, which compile the model anew for each shape of batch.
_GPUS = "CUDAExecutionProvider", "ROCMExecutionProvider", "DmlExecutionProvider"
_CPU_BATCH_TOKENS = 1024  # small enough for the processor's cache
_GPU_BATCH_TOKENS = 16_384
_TEXTS_IN_FLIGHT = 256  # so that an interrupt need not wait for many
_QUANTIZING = b"DynamicQuantize"  # operators that scale each batch by its own extremes
_LOCATION = b"\n\x08location\x12"  # in protobuf: the key "location", and the start of its value
_LONGEST_NAME = 256  # bytes, with the one that gives its length
_FILE_NAME = re.compile(rb"\w[\w.-]*")


class Network:
    """Token ids in, unit vectors out."""

    def __init__(self, weights: Path, recipe: Recipe) -> None:
        self._weights, self._recipe = weights, recipe
        self._is_quantized = any(_places(_QUANTIZING, weights))
        try:
            threads = 1 if self._is_quantized else 0  # 0 leaves it to ONNX Runtime
            self._session = _gpu_session(weights) or _session(weights, [_CPU], threads)
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise InputError(f"{weights}: not an ONNX model that can be run") from error
        outputs = [entry.name for entry in self._session.get_outputs()]
        self._output = recipe.output if recipe.output in outputs else outputs[0]
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        is_on_cpu = self._session.get_providers()[0] == _CPU
        self._batch_tokens = _CPU_BATCH_TOKENS if is_on_cpu else _GPU_BATCH_TOKENS

    def vectors(self, ids: list[list[int]]) -> Iterator[tuple[list[int], Floats]]:
        """Rows, in any order, with their vectors. No vector depends on the other rows."""
        if self._is_quantized and len(ids) > 1:
            return self._one_by_one(ids)
        return ((rows, self._run([ids[row] for row in rows])) for rows in self._batches(ids))

    def _one_by_one(self, ids: list[list[int]]) -> Iterator[tuple[list[int], Floats]]:
        with ThreadPoolExecutor(_usable_cores()) as pool:
            for start in range(0, len(ids), _TEXTS_IN_FLIGHT):
                rows = list(range(len(ids))[start : start + _TEXTS_IN_FLIGHT])
                yield rows, np.vstack(list(pool.map(self._run, ([ids[row]] for row in rows))))

    def _batches(self, ids: list[list[int]]) -> Iterator[list[int]]:
        """Rows of equal length, so that no work goes into padding."""
        by_length: dict[int, list[int]] = {}
        for row, tokens in enumerate(ids):
            by_length.setdefault(len(tokens), []).append(row)
        for length, rows in by_length.items():
            size = max(1, self._batch_tokens // max(1, length))
            for start in range(0, len(rows), size):
                yield rows[start : start + size]

    def _run(self, batch: list[list[int]]) -> Floats:
        ids = np.array(batch, dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.indices(ids.shape, np.int64)[1],
        }
        try:
            wanted = {name: inputs[name] for name in self._inputs}
            vectors = self._recipe.pool(self._session.run([self._output], wanted)[0])
        except Exception as error:
            raise InputError(f"{self._weights}: failed as a sentence encoder ({error})") from error
        return unit_rows(vectors)


def external_files(weights: Path) -> list[str]:
    """The files beside it in which a large model keeps its weights, such as model.onnx_data."""
    names = {after[1 : 1 + after[0]] for after in _places(_LOCATION, weights) if after}
    return sorted(name.decode() for name in names if _FILE_NAME.fullmatch(name))


def offered_gpu() -> str | None:
    import onnxruntime

    offered = onnxruntime.get_available_providers()
    return next((name for name in _GPUS if name in offered), None)


def _places(mark: bytes, weights: Path) -> Iterator[bytes]:
    """What follows each occurrence of the mark in the file."""
    if not weights.stat().st_size:
        return
    with weights.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as graph:
        start = 0
        while (found := graph.find(mark, start)) >= 0:
            start = found + len(mark)
            yield graph[start : start + _LONGEST_NAME]


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _gpu_session(weights: Path) -> Any:
    if gpu := offered_gpu():
        try:
            return _session(weights, [gpu, _CPU])
        except Exception:  # a build offers its provider even where the driver is missing
            current_observer().warn(f"{gpu} did not start: encoding on the CPU")
    return None


def _session(weights: Path, providers: list[str], threads: int = 0) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = threads
    # Its own fallback prints to standard output, where our results go.
    return onnxruntime.InferenceSession(
        str(weights), options, providers=providers, enable_fallback=0
    )
