import inspect
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import textseam
from textseam import CaseBase, InputError, Splitter
from textseam.cli import main

REPORT = "The pump leaks. It began last week. Replaced the seal."
WRONG = [None, -1, 2.5, math.nan, pd.NA, b"x", [], [3], {1: 2}, object(), np.ones(2), int]


@pytest.fixture
def base(run):
    base = CaseBase("kb.db", encoder=None)
    base.add([{"id": site, "text": REPORT, "site": site} for site in "ab"])
    return base


def test_a_wrong_type_works_or_raises_input_error(base):
    for function, valid in [
        (textseam.split, {"reports": REPORT}),
        (textseam.segment, {"documents": REPORT, "encoder": None}),
        (textseam.link, {"documents": REPORT, "topics": "pump", "encoder": None}),
        (textseam.evaluate, {"gold": [2, 3], "found": [3, 2]}),
        (textseam.write, {"results": textseam.split(REPORT), "path": "out.csv"}),
        (CaseBase, {"path": "kb.db"}),
        (Splitter.load, {"path": "absent"}),
        (base.add, {"items": REPORT}),
        (base.search, {"query": "pump"}),
        (base.revise, {"id": "a", "solution": "New seal."}),
        (base.evaluate, {}),
    ]:
        for name in inspect.signature(function).parameters.keys() - {"options", "reading"}:
            for value in WRONG:
                try:
                    function(**valid | {name: value})
                except InputError as error:
                    assert "\n" not in str(error)  # noqa: PT017 (it may as well work)


def test_nan_is_no_solution_and_false_is_no_string(base):
    with pytest.raises(InputError, match="solution must be a string, not nan"):
        base.revise("a", solution=math.nan)
    with pytest.raises(InputError, match="group must be True or False"):
        base.search("pump", group="false")


def test_a_filter_may_be_written_as_for_the_command(base):
    assert [match.id for match in base.search("pump", where="site=b")] == ["b"]


@pytest.mark.parametrize(
    ("call", "nearest"),
    [
        (lambda base: textseam.split(REPORT, text_columns=["a"]), "text_column"),
        (lambda base: textseam.split(REPORT, method="css"), "ccs"),
        (lambda base: textseam.split(REPORT, method="ccs", max_iteration=1), "max_iterations"),
        (lambda base: textseam.split({"body": [REPORT]}, text_column="bdy"), "body"),
        (lambda base: Splitter().fit(REPORT, groupby="a"), "group_by"),
        (lambda base: textseam.segment(REPORT, max_char=9), "max_chars"),
        (lambda base: textseam.link(REPORT, "pump", baseurl="x"), "base_url"),
        (lambda base: textseam.evaluate([2], [2], windw=1), "window"),
        (lambda base: base.add(REPORT, problem_columns="a"), "problem_column"),
        (lambda base: base.search("pump", were={}), "where"),
    ],
)
def test_a_mistyped_name_gets_the_nearest(call, nearest, base):
    with pytest.raises(InputError, match=f"did you mean '{nearest}'"):
        call(base)


def test_errors_name_the_argument_as_its_reader_types_it(run):
    Path("a.csv").write_text(f"one,other\n{REPORT},{REPORT}\n")
    assert "by --text-column," in run("split", "a.csv").stderr
    with pytest.raises(InputError, match="by text_column=,"):
        textseam.split(Path("a.csv"))


@pytest.mark.parametrize("name", ["split", "segment", "link"])
def test_each_flag_has_a_keyword(name):
    elsewhere = {"sources", "output", "quiet", "query", "model", "save_model", "words"}
    of_ccs = {"solution_weight", "max_iterations", "start", "seed"}
    flags = {parameter.name for parameter in main.commands[name].params} - elsewhere - of_ccs
    assert flags <= set(inspect.signature(getattr(textseam, name)).parameters)
