import sys
from importlib import import_module

import pytest

from textseam._core.errors import InputError
from textseam._core.extras import require


def test_an_installed_module_is_returned():
    assert require("sys", "skos") is sys


@pytest.mark.parametrize(
    ("ours", "theirs", "package"),
    [
        ("textseam.langchain", "langchain_text_splitters", "langchain-text-splitters"),
        ("textseam.llamaindex", "llama_index.core", "llama-index-core"),
    ],
)
def test_a_missing_extra_names_its_packages(ours, theirs, package, monkeypatch):
    monkeypatch.delitem(sys.modules, ours, raising=False)
    monkeypatch.setitem(sys.modules, theirs, None)
    with pytest.raises(InputError, match=f"pip install {package}$"):
        import_module(ours)
