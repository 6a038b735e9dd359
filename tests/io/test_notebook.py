import json

from lxml import html

import textseam
from textseam.io.output.notebook import Results

MARKUP = "<img src=x> & <i>owls</i>"


def shown(result):
    page = html.fromstring(result._repr_html_())
    assert {element.tag for element in page.iter()} <= {"b", "div", "p", "small"}
    return page.text_content()


def test_users_text_is_shown_as_text(tmp_path):
    row = {"id": MARKUP, "text": f"Problem: {MARKUP}.\nSolution: {MARKUP}."}
    assert shown(textseam.split([row])[0]).count(MARKUP) == 3
    assert shown(textseam.segment([row], encoder="none")[0]).count(MARKUP) == 3
    assert shown(textseam.link([row], [MARKUP], encoder="none")).count(MARKUP) == 4
    with textseam.CaseBase(tmp_path / "cases.db", encoder="none") as base:
        base.add([{"id": MARKUP, "problem": MARKUP, "solution": MARKUP}])
        assert shown(base.get(MARKUP)).count(MARKUP) == 3
        assert f"{MARKUP} rank 1" in shown(base.search("owls"))


def test_long_results_are_cut_short():
    case = textseam.Case(id="1", problem="x" * 2500, solution="", revised=False, metadata={})
    text = shown(Results([case] * 25))
    assert text.count("x … and 500 more characters") == 20
    assert text.endswith("… and 5 more")


def test_results_stay_lists():
    results = Results([1, 2])
    assert (results, repr(results), json.dumps(results)) == ([1, 2], "[1, 2]", "[1, 2]")
    assert results._repr_html_() is None
