"""Themes of a case base, from Python and from the command. The cases are model-written."""

import csv
import io
import json
import random
from collections import Counter

import pytest

import textseam
from textseam import CaseBase, InputError
from textseam.cases.themes.views import ThemeViews

LOG = {
    "intake": [
        ("#2 INTAKE GASKET LEAKING.", "REMOVED & REPLACED GASKET."),
        ("Intake gaskets are leaking", "replaced gaskets"),
        ("#4 intake gasket leaks", "Replaced the gasket. Leak check good."),
        ("INTAKE GASKET LEAKING, L/H", "tightened screws"),
        ("leak at the intake gasket", ""),
    ],
    "tyre": [
        ("Nose tyre is flat", "Inflated the tyre."),
        ("flat nose tyre", "inflated tyre"),
        ("Nose tyre flat after landing", "Patched the inner tube."),
    ],
    "radio": [("Radio hums", "Earthed the aerial."), ("The radio hums loudly", "")],
    "seat": [("Seat belt frayed", "Fitted a belt.")],
}
CASES = [
    {"id": f"{name}{number}", "problem": problem, "solution": solution}
    for name, entries in LOG.items()
    for number, (problem, solution) in enumerate(entries)
]


@pytest.fixture
def base_of(tmp_path_factory):
    def base_of(cases, encoder="none", language="en"):
        base = CaseBase(tmp_path_factory.mktemp("base") / "kb.db", encoder=encoder)
        base.add(cases, language=language)
        return base

    return base_of


def with_problems(*problems):
    return [{"id": str(i), "problem": text, "solution": "Done."} for i, text in enumerate(problems)]


def dated(*cells):
    case = {"problem": "Radio hums", "solution": "Earthed it."}
    return [case | {"id": str(i), "metadata": {"Opened": cell}} for i, cell in enumerate(cells)]


def groups(themes):
    return [sorted(theme.ids) for theme in themes]


@pytest.mark.parametrize("with_encoder", [False, True])
def test_each_fault_is_a_theme_largest_first(base_of, request, with_encoder):
    themes = base_of(CASES, request.getfixturevalue("encoder") if with_encoder else "none").themes()
    assert groups(themes) == [[f"{name}{i}" for i in range(len(LOG[name]))] for name in LOG]
    assert [theme.rank for theme in themes] == [1, 2, 3, 4]
    assert set(themes[1].keywords) == {"nose", "tyre", "flat"}
    assert themes[1].problem in ("Nose tyre is flat", "flat nose tyre")


def test_wordings_of_one_fix_count_as_one(base_of):
    intake, tyre, radio, _ = base_of(CASES).themes()
    assert groups(intake.fixes) == [["intake0", "intake1", "intake2"], ["intake3"]]
    assert groups(tyre.fixes) == [["tyre0", "tyre1"], ["tyre2"]]
    assert (intake.unsolved, tyre.unsolved, radio.unsolved) == (1, 0, 1)


@pytest.mark.parametrize(
    ("one", "other", "count"),
    [
        ("Rebooted the router", "Restarted the router", 1),
        ("Installed a new gasket", "Replaced the gasket", 1),
        ("It was split. Swapped the hose.", "Hose replaced. Test run fine.", 1),
        ("Cleaned the toner cartridge", "Replaced the toner cartridge", 2),
        ("Replaced the gasket", "Replaced the tube", 2),
        ("Replaced gasket. Leak check good.", "Tightened screws. Leak check good.", 2),
        ("Inspected the pump. Replaced it.", "Inspected the pump. Tightened its screws.", 2),
    ],
)
def test_a_fix_is_an_action_on_a_thing(base_of, one, other, count):
    cases = [{"problem": "It fails", "solution": solution} for solution in (one, other)]
    assert len(base_of(cases).themes()[0].fixes) == count


@pytest.mark.parametrize("redact", [False, True])
def test_keywords_are_whole_words_in_a_script_without_spaces(base_of, redact):
    cases = with_problems(
        "パスワードを忘れた", "パスワードが違う", "新しいパスワード", "画面が暗い"
    )
    assert base_of(cases, language="ja").themes(redact=redact)[0].keywords[0] == "パスワード"


def test_an_address_names_no_theme(base_of):
    cases = with_problems(*["VPN drops: ann@example.org, https://status.example.org/edge"] * 2)
    assert set(base_of(cases).themes()[0].keywords) == {"vpn", "drops"}


def test_the_example_log_has_its_eight_faults(run, examples, encoder):
    run("cases", "add", "kb.db", examples / "desk-log.csv")
    rows = run("cases", "themes", "kb.db", "--date-column", "opened").rows
    with (examples / "desk-log.csv").open(encoding="utf-8", newline="") as file:
        log = list(csv.DictReader(file))
    faults = "vpn", "password", "printer", "monitor", "mailbox", "report", "headset", "badge"
    for row, fault in zip(rows, faults, strict=False):
        own = [case for case in log if fault in case["problem"].lower()]
        assert sorted(row["ids"]) == [case["id"] for case in own]
        assert Counter(row["timeline"]) == Counter(case["opened"][:7] for case in own)
    assert [row["count"] for row in rows[len(faults) :]] == [1] * 6


def test_a_terminal_leaves_out_the_one_offs(base_of):
    terminal = io.StringIO()
    ThemeViews(base_of(CASES).themes()).show(terminal)
    assert "1 × tightened screws" in terminal.getvalue()
    assert "10 cases in 3 themes, and 1 one-off" in terminal.getvalue()
    assert "belt" not in terminal.getvalue()


def test_the_order_of_cases_does_not_matter(base_of, tickets):
    cases = [
        {"id": row["id"], "problem": row["text"][:cut], "solution": row["text"][cut:]}
        for row in tickets
        for cut in row["offsets"]
    ]
    rows = [theme.to_dict() for theme in base_of(cases).themes()]
    assert sorted(id for row in rows for id in row["ids"]) == sorted(row["id"] for row in tickets)
    random.Random(0).shuffle(cases)
    assert [theme.to_dict() for theme in base_of(cases).themes()] == rows


@pytest.mark.parametrize(
    ("language", "problems", "sizes"),
    [
        ("en", [], []),
        ("en", ["Radio hums"], [1]),
        ("en", ["Radio hums"] * 3, [3]),
        ("en", ["???", "???", "the"], [2, 1]),
        ("en", ["Radio hums", "Flat tyre"], [1, 1]),
        ("en", ["Printer jams in finance", "printer jams upstairs", "Printer jams often"], [3]),
        ("en", ["Printer not working", "VPN not working", "Phone rings twice"], [1, 1, 1]),
        ("en", ["Error 404", "error 404!", "Code 500", "code 500!"], [2, 2]),
        ("de", ["Drucker druckt nicht", "Der Drucker druckt nichts", "Passwort vergessen"], [2, 1]),
        (
            "zh",
            ["打印机卡纸了", "打印机经常卡纸", "忘记密码", "我忘记密码了", "网络很慢"],
            [2, 2, 1],
        ),
    ],
)
def test_few_cases_in_any_script(base_of, language, problems, sizes):
    themes = base_of(with_problems(*problems), language=language).themes()
    assert [theme.count for theme in themes] == sizes


def test_awkward_texts_reach_every_format(base_of, awkward_strings, tmp_path):
    pairs = zip(awkward_strings[::2], awkward_strings[1::2], strict=True)
    base = base_of([{"problem": problem, "solution": solution} for problem, solution in pairs])
    themes = base.themes()
    assert sum(theme.count for theme in themes) == len(base)
    for ending in "jsonl", "csv", "xlsx", "html":
        textseam.write(themes, tmp_path / f"themes.{ending}")
    assert len((tmp_path / "themes.jsonl").read_bytes().splitlines()) == len(themes)


@pytest.mark.parametrize(
    ("cells", "timeline"),
    [
        (["2026-01-30", "2026-02-01 09:00"], {"2026-01-30": 1, "2026-01-31": 0, "2026-02-01": 1}),
        (["2025-12-29", "2026-02-01"], {f"2026-W0{w}": int(w in (1, 5)) for w in range(1, 6)}),
        (["31/01/2026", "01/09/2026"], {f"2026-0{m}": int(m in (1, 9)) for m in range(1, 10)}),
        (["01/31/2026", "02/01/2026"], {"2026-01-31": 1, "2026-02-01": 1}),
        (["01.02.2026", "01.02.2026"], {"2026-02-01": 2}),
        (["2001-05-05", "2012-05-05"], {str(y): int(y in (2001, 2012)) for y in range(2001, 2013)}),
        (["2026-01-01", "9999-12-31"], {"2026": 1, "9999": 1}),
        ([46023, 1767225600, "1767225600000", "20260101", "1 Jan 2026"], {"2026-01-01": 5}),
    ],
)
def test_periods_suit_the_range(base_of, caplog, cells, timeline):
    (theme,) = base_of(dated(*cells)).themes(date_column="opened")
    assert list(theme.to_dict()["timeline"].items()) == list(timeline.items())
    assert not caplog.messages


def test_doubtful_dates_are_reported(base_of, caplog):
    base = base_of(dated("03/01/2026", "03/02/2026", "soon", None))
    (theme,) = base.themes(date_column="Opened")
    assert (theme.count, theme.timeline) == (4, {"2026-03-01": 1, "2026-03-02": 1})
    assert "taking mdy" in caplog.text
    assert "for 2 cases (case 2 has 'soon')" in caplog.text
    assert "2026-W01" in base.themes(date_column="Opened", date_order="dmy")[0].timeline


def test_bad_arguments_are_named(base_of):
    base = base_of(dated("2026-01-01"))
    with pytest.raises(InputError, match="did you mean 'Opened'"):
        base.themes(date_column="Opend")
    with pytest.raises(InputError, match="dmy, mdy"):
        base.themes(date_column="Opened", date_order="ymd")


def test_a_frame_and_a_notebook_card(base_of):
    themes = base_of(dated("2026-01-01", "2026-01-02", "2026-01-02")).themes(date_column="opened")
    assert "Earthed it." in themes._repr_html_()
    pytest.importorskip("pandas")
    assert textseam.to_frame(themes).loc[1, ["count", "2026-01-02"]].tolist() == [3, 2]


def test_the_command_writes_rows_and_sheets(run, tmp_path):
    (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, CASES)))
    run("cases", "add", "kb.db", "log.jsonl", "--encoder", "none", "--language", "en")
    rows = run("cases", "themes", "kb.db").rows
    assert [row["count"] for row in rows] == [5, 3, 2, 1]
    assert rows[1]["fixes"][1] == {
        "solution": "Patched the inner tube.",
        "count": 1,
        "ids": ["tyre2"],
    }
    said = run("cases", "themes", "kb.db", "-o", "themes.csv").stderr
    assert said == "wrote themes.csv: 10 cases in 3 themes, and 1 one-off.\n"
    with (tmp_path / "themes.csv").open(encoding="utf-8-sig", newline="") as file:
        first = next(csv.DictReader(file))
    assert (first["fix 1 count"], first["fix 2"], first["fix 3"]) == ("3", "tightened screws", "")
    assert run("cases", "themes", "missing.db").exit_code == 1
