"""Find a model's files, in a folder or on the Hugging Face hub."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import current_observer

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_PINNED_REVISIONS = {DEFAULT_MODEL: "751bff37182d3f1213fa05d7196b954e230abad9"}
_ALIASES = {
    "all-MiniLM-L6-v2": DEFAULT_MODEL,
    "sentence-transformers/all-MiniLM-L6-v2": DEFAULT_MODEL,
}
_ANNOUNCED_BYTES = 50_000  # smaller files are settings


class UnreachableError(InputError):
    """The hub did not say whether it has a file."""


def canonical_name(model: str) -> str:
    return model if Path(model).is_dir() else _ALIASES.get(model, model)


def model_file(model: str, *names: str) -> Path:
    """The first of the named files that the model has; downloaded once, then read from disk."""
    model = canonical_name(model)
    if path := _first_file(model, names, _PINNED_REVISIONS.get(model)):
        return path
    if Path(model).is_dir():
        raise InputError(f"{model}: the folder holds no {' or '.join(names)}")
    raise InputError(
        f"{model}: no such folder, and the hub has no {' or '.join(names)} of it: check the name, "
        "or give a folder"
    )


def cached_file(model: str, name: str) -> Path | None:
    """A hub model's file, if it was downloaded before."""
    found = _cached(model, name, _PINNED_REVISIONS.get(model))
    return Path(found) if isinstance(found, str) else None


def file_beside(model: str, known: Path, name: str) -> Path | None:
    """Another of the model's files, if it has one so named, of the same revision as `known`."""
    snapshots = (folder.name for folder in known.parents if folder.parent.name == "snapshots")
    return _first_file(model, (name,), next(snapshots, None))


def _first_file(model: str, names: tuple[str, ...], revision: str | None) -> Path | None:
    if Path(model).is_dir():
        return next((path for name in names if (path := Path(model, name)).is_file()), None)
    cached = {name: _cached(model, name, revision) for name in names}
    if on_disk := [entry for entry in cached.values() if isinstance(entry, str)]:
        return Path(on_disk[0])
    downloads = (_from_hub(model, name, revision) for name in names if cached[name] is None)
    return next(filter(None, downloads), None)


def _cached(model: str, name: str, revision: str | None) -> object:
    """The path as a string, a mark that the hub has no such file, or None if that is unknown."""
    from huggingface_hub import try_to_load_from_cache

    with suppress(OSError, ValueError):  # the download will say what is wrong
        return try_to_load_from_cache(model, name, revision=revision)
    return None


def _from_hub(model: str, name: str, revision: str | None) -> Path | None:
    from huggingface_hub import hf_hub_download

    try:
        with _quiet_hub():
            # Ask once first: without a network, the download would retry for half a minute.
            _announce(model, name, revision)
            return Path(hf_hub_download(model, name, revision=revision))
    except Exception as error:  # the hub's client raises its HTTP library's errors too
        if _is_not_found(error):
            return None
        raise UnreachableError(
            f"{model}: no such folder, and its {name} could not be downloaded "
            f"({type(error).__name__}): check the name and the network, or give a folder"
        ) from error


def _announce(model: str, name: str, revision: str | None) -> None:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url
    from huggingface_hub.utils import EntryNotFoundError  # type: ignore[attr-defined]

    url = hf_hub_url(model, name, revision=revision)
    with suppress(EntryNotFoundError):  # the download notes that, so that no later run asks
        size = get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT).size or 0
        if size >= _ANNOUNCED_BYTES:
            current_observer().notice(
                f"downloading {name} of {model} ({size / 1e6:.1f} MB), once, "
                f"to {constants.HF_HUB_CACHE}"
            )


def _is_not_found(error: Exception) -> bool:
    return getattr(getattr(error, "response", None), "status_code", None) == HTTPStatus.NOT_FOUND


@contextmanager
def _quiet_hub() -> Iterator[None]:
    """Its warnings would bury the one line that we print."""
    from huggingface_hub.utils.logging import get_logger

    logger = get_logger()
    level = logger.level
    logger.setLevel("ERROR")
    try:
        yield
    finally:
        logger.setLevel(level)
