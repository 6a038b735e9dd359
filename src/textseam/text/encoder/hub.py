"""Find a model's files, in a folder or on the Hugging Face hub."""

from contextlib import suppress
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import current_observer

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
        return _on_disk(model, names) or _from_hub(model, names)
    for name in names:
        if Path(model, name).is_file():
            return Path(model, name)
    raise InputError(f"{model}: the folder holds no {' or '.join(names)}")


def _on_disk(model: str, names: tuple[str, ...]) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    revision = _PINNED_REVISIONS.get(model)
    with suppress(OSError, ValueError):  # the download will say what is wrong
        for name in names:
            if isinstance(path := try_to_load_from_cache(model, name, revision=revision), str):
                return Path(path)
    return None


def _from_hub(model: str, names: tuple[str, ...]) -> Path:
    from huggingface_hub.utils.logging import get_logger

    get_logger().setLevel("ERROR")  # its warnings would bury the one line that we print
    failure = None
    for name in names:
        try:
            return _downloaded(model, name, _PINNED_REVISIONS.get(model))
        except Exception as error:  # the hub's client raises its HTTP library's errors too
            failure = error
            if not hasattr(error, "response"):
                break  # nothing answered, so don't wait again for the next name
    raise InputError(
        f"{model}: no such folder, and its {names[0]} could not be downloaded "
        f"({type(failure).__name__}): check the name and the network, or give a folder"
    ) from failure


def _downloaded(model: str, name: str, revision: str | None) -> Path:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    # Ask once first: without a network, the download would retry for half a minute.
    url = hf_hub_url(model, name, revision=revision)
    size = get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT).size or 0
    current_observer().notice(
        f"downloading {name} of {model} ({size / 1e6:.1f} MB), once, to {constants.HF_HUB_CACHE}"
    )
    return Path(hf_hub_download(model, name, revision=revision))
