"""Optional dependencies, imported where they are used."""

from importlib import import_module
from types import ModuleType

from textseam._core.errors import InputError

# As typed after `pip install`. Double quotes are the ones that every shell takes.
_PACKAGES = {
    "dask": '"dask[distributed,dataframe]"',
    "langchain": "langchain-text-splitters",
    "llamaindex": "llama-index-core",
    "pandas": "pandas",
    "parquet": "pyarrow",
    "review": "fastapi uvicorn",
    "skos": "rdflib",
}


class MissingExtraError(InputError, ImportError):
    """The command shows it in one line, and a caller's `except ImportError` catches it."""


def require(module: str, extra: str) -> ModuleType:
    """The module, or an error that gives the command which installs its extra."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs the '{extra}' extra: pip install {_PACKAGES[extra]}"
        ) from error
