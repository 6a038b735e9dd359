import base64
import hashlib
import io
import json
import subprocess
import sys

import pytest
from lxml import html

from textseam.io.output.page import page_of_figures

ODD = '</p><i x="{{ 7 * 7 }}">\x1b\ud800'
SHOWN = r'</p><i x="{{ 7 * 7 }}">\x1b\ud800'


@pytest.mark.parametrize("command", ["split", "segment", "link --query disk"])
def test_a_page_runs_its_own_script_and_shows_text_as_text(run, command):
    row = {"id": "1", "text": f"Problem: disk {ODD} full.\nSolution: clean the disk."}
    arguments = [*command.split(), "-", "--encoder", "none", "-o", "out.html"]
    run(*arguments, *(["--format", "jsonl"] if command != "split" else []), input=json.dumps(row))
    page = html.parse("out.html").getroot()
    (script,) = page.iter("script")
    digest = base64.b64encode(hashlib.sha256(script.text.encode()).digest()).decode()
    (policy,) = page.xpath("//meta[@http-equiv='Content-Security-Policy']/@content")
    assert policy == f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    assert not page.findall(".//i")
    assert SHOWN.removesuffix(r"\ud800") in page.find(".//main").text_content()


def test_a_page_is_written_as_it_is_made():
    stream, sizes = io.BytesIO(), []

    def cards():
        for _ in range(1000):
            sizes.append(stream.tell())
            yield ODD, [ODD], {ODD: ODD, "none": None, "zero": 0}

    page_of_figures(ODD, ODD, cards()).write(stream)
    assert sizes[-1] > 0.9 * stream.tell()
    card = html.fromstring(stream.getvalue()).find(".//article")
    assert [node.text for node in card.iter("h2", "span", "li")] == [SHOWN, SHOWN, SHOWN, "0"]


def test_only_a_page_loads_jinja():
    code = "import sys, textseam; textseam.split('It fails. Reboot.'); print(*sys.modules)"
    assert "jinja2" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
