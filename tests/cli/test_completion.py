import subprocess
import sys

import pytest
from click.shell_completion import ShellComplete

from textseam.cli import main


def offered(line):
    *words, incomplete = line.split(" ")
    items = ShellComplete(main, {}, "textseam", "").get_completions(words, incomplete)
    return [item.value if item.type == "plain" else f"<{item.type}>" for item in items]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("se", ["segment", "serve"]),
        ("cases se", ["search"]),
        ("segment --max-c", ["--max-chars"]),
        ("split a.csv --method cc", ["ccs", "ccs-l"]),
        ("split ", ["<file>"]),
        ("split a.csv -o ", ["<file>"]),
        ("link a.md --topics ", ["<file>"]),
        ("evaluate gold.jsonl ", ["<file>"]),
        ("agree ", ["<file>"]),
        ("cases search ", ["<file>"]),
        ("cases search cases.db ", []),
        ("cases revise cases.db ", []),
        ("split --id-column ", []),
    ],
)
def test_what_the_shell_is_offered(line, expected):
    assert offered(line) == expected


def test_the_commands_load_no_heavy_library():
    script = "import sys, textseam.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "scipy", "pandas", "onnxruntime", "lxml", "pypdfium2"} & set(loaded)
