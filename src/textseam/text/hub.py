"""Find a model's files, in a folder or on the Hugging Face hub."""

import logging
from pathlib import Path

from textseam.errors import InputError

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_PINNED_REVISIONS = {DEFAULT_MODEL: "751bff37182d3f1213fa05d7196b954e230abad9"}
_ALIASES = {
    "all-MiniLM-L6-v2": DEFAULT_MODEL,
    "sentence-transformers/all-MiniLM-L6-v2": DEFAULT_MODEL,
}


def canonical_name(model: str) -> str:
    return model if Path(model).is_dir() else _ALIASES.get(model, model)


def model_file(model: str, *names: str) -> Path:
    """The first of the named files that the model has; downloaded once, then read from disk."""
    model = canonical_name(model)
    if not Path(model).is_dir():
        return _from_hub(model, names)
    for name in names:
        if Path(model, name).is_file():
            return Path(model, name)
    raise InputError(f"{model}: the folder holds no {' or '.join(names)}")


def _from_hub(model: str, names: tuple[str, ...]) -> Path:
    from huggingface_hub import hf_hub_download

    # Its warnings on retries would bury the one line that we print.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    revision = _PINNED_REVISIONS.get(model)
    failure = None
    for is_local in (True, False):
        for name in names:
            try:
                path = hf_hub_download(model, name, revision=revision, local_files_only=is_local)
                return Path(path)
            except Exception as error:  # the hub's client raises its HTTP library's errors too
                failure = error
    raise InputError(
        f"{model}: no such folder, and its {names[0]} could not be downloaded "
        f"({type(failure).__name__}): check the name and the network, or give a folder"
    ) from failure
