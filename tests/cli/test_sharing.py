"""`--redact` and `--keep-column`, on every command that has them."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest

import textseam
from textseam import CaseBase, InputError, Splitter

PRIVATE = re.compile(r"quillon|zorbik|marwick|tulip|555.?0143|4111", re.IGNORECASE)
THREAD = {
    "id": "zorbik@example.org",
    "reporter": "Quillon Zorbik",
    "team": {"name": "Desk", "floor": 2},
    "messages": [
        {"author": "Quillon Zorbik", "text": "The VPN drops. Call me on 202-555-0143.\nQuillon"},
        {"author": "marwick", "text": "Hi Quillon, set the password to Tulip-4821 and restart it."},
        {"author": "Quillon Zorbik", "text": "Thanks @marwick, that fixed it."},
    ],
}
REPORT = "Card 4111 1111 1111 1111 fails with 0x80070005 for {}@example.org. Fix: Renewed it."
ROWS = [THREAD, {"id": "T-2", "text": REPORT.format("zorbik")}]


@pytest.fixture
def add(run):
    Path("in.jsonl").write_text("\n".join(map(json.dumps, ROWS)))

    def add(*arguments, database="kb.db"):
        return run("cases", "add", database, *arguments, "--encoder", "none")

    return add


def readable(data):
    """With the members of an archive unpacked."""
    if not data.startswith(b"PK"):
        return data.decode("latin-1").replace("\0", "")
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return " ".join(readable(archive.read(name)) for name in archive.namelist())


def private_in(path):
    text = readable(Path(path).read_bytes())
    if path.endswith(".db"):
        with closing(sqlite3.connect(path)) as connection:
            models = connection.execute("SELECT value FROM settings WHERE name = 'model'")
            text += " ".join(readable(model or b"") for (model,) in models)
    return set(PRIVATE.findall(text)) - {"4111"} | set(re.findall("4111 1111", text))


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx", "html"])
def test_no_output_has_what_is_private(run, add, ending):
    add("in.jsonl")
    search = ["cases", "search", "kb.db", "VPN Quillon Tulip-4821", "--encoder", "none"]
    themes = ["cases", "themes", "kb.db", "--encoder", "none"]
    for command in ["split", "in.jsonl"], ["cases", "export", "kb.db"], search, themes:
        run(*command, "-o", f"plain.{ending}")
        assert run(*command, "--redact", "-o", f"safe.{ending}").exit_code == 0
        assert private_in(f"plain.{ending}")
        assert not private_in(f"safe.{ending}")


def test_a_split_keeps_its_cuts_and_true_offsets(add):
    for plain, safe in zip(textseam.split(ROWS), textseam.split(ROWS, redact=True), strict=True):
        assert (safe.boundaries, len(safe.fix)) == (plain.boundaries, len(plain.fix))
        for piece in *safe.parts, *safe.fix, *safe.messages:
            assert safe.text[piece.start : piece.end] == piece.text != ""
        assert [safe.unit_starts[cut] for cut in safe.boundaries] == [safe.parts[1].start]
    assert safe.problem == "Card [card] fails with 0x80070005 for [email]."


@pytest.mark.parametrize("ending", ["jsonl", "xlsx"])
def test_a_redacted_split_gives_the_cases_that_a_redacting_add_does(run, add, ending):
    run("split", "in.jsonl", "--redact", "-o", f"safe.{ending}")
    add(f"safe.{ending}")
    add("in.jsonl", "--redact", database="direct.db")
    read, direct = (
        [(case.id, case.problem, case.solution) for case in CaseBase(name)]
        for name in ("kb.db", "direct.db")
    )
    assert read == direct
    assert direct[0][2] == "set the password to [secret] and restart it."


@pytest.mark.parametrize("earlier", [["--redact"], []])
def test_adding_again_updates_and_leaves_nothing_private_in_the_file(add, earlier):
    Path("no_ids.csv").write_text("\n".join(["text", *map(REPORT.format, ["quillon", "marwick"])]))
    add("in.jsonl", "no_ids.csv", *earlier)
    assert bool(private_in("kb.db")) != bool(earlier)
    add("in.jsonl", "no_ids.csv", "--redact")
    assert len(CaseBase("kb.db")) == 4
    assert not private_in("kb.db")
    assert "4 unchanged" in add("in.jsonl", "no_ids.csv", "--redact").stderr


def test_a_revision_is_kept_and_masked(add):
    add("in.jsonl")
    base = CaseBase("kb.db", encoder="none")
    base.revise(THREAD["id"], solution="Ask Quillon.")
    add("in.jsonl", "--redact")
    base.revise("T-2", solution="Mail zorbik@example.org.")
    assert [case.solution for case in base] == ["Ask [person 1].", "Mail [email]."]
    assert not private_in("kb.db")


def test_a_redacted_case_base_stays_so(add):
    CaseBase("kb.db", encoder="none").add(["It hangs. Fix: Restarted it."], redact=True)
    assert "is redacted" in add("in.jsonl").stderr
    assert not private_in("kb.db")


def test_other_cases_are_left_alone_with_a_warning(add):
    CaseBase("kb.db", encoder="none").add([REPORT.format("other")])
    assert "not safe to share, for 1 case" in add("in.jsonl", "--redact").stderr
    assert "other@example.org" in next(iter(CaseBase("kb.db"))).problem


def test_a_model_with_private_words_is_neither_kept_nor_saved(run, add):
    Splitter().fit(ROWS * 5).save("m.model")
    assert "does not keep" in add("in.jsonl", "--redact", "--model", "m.model").stderr
    assert not private_in("kb.db")
    assert run("split", "in.jsonl", "--redact", "--save-model", "n.model").exit_code == 2


def test_columns_are_chosen_and_still_masked(run, add):
    add("in.jsonl")
    search = ["cases", "search", "kb.db", "VPN", "--encoder", "none"]
    for command in ["split", "in.jsonl"], ["cases", "export", "kb.db"], search:
        row = run(*command, "--keep-column", "Team.floor").rows[0]
        assert (row["id"], row["metadata"]) == (THREAD["id"], {"team": {"floor": 2}})
        row = run(*command, "--keep-column", "reporter", "--redact").rows[0]
        assert row["metadata"] == {"reporter": "[person 1]"}
        assert "did you mean 'reporter'" in run(*command, "--keep-column", "reportr").stderr


def test_add_stores_only_the_chosen_columns(add):
    assert add("in.jsonl", "--keep-column", "teem").exit_code == 1
    add("in.jsonl", "--keep-column", "team")
    assert [list(case.metadata) for case in CaseBase("kb.db")] == [["team"], []]


def test_python_writes_what_the_command_does(run, add):
    add("in.jsonl")
    run("cases", "export", "kb.db", "--redact", "--keep-column", "", "-o", "a.jsonl")
    CaseBase("kb.db").export("b.jsonl", redact=True, keep_column=[])
    textseam.write(CaseBase("kb.db"), "c.jsonl", redact=True, keep_column=[])
    assert len({Path(f"{name}.jsonl").read_text() for name in "abc"}) == 1
    with pytest.raises(InputError, match="for splits, cases and themes"):
        textseam.write(textseam.segment("One. Two.", encoder="none"), "d.jsonl", redact=True)


def test_what_a_revision_erased_does_not_return_with_a_redacting_add(add):
    add("in.jsonl")
    CaseBase("kb.db", encoder="none").revise(THREAD["id"], problem="Call me on 202-555-0143.")
    add("in.jsonl", "--redact")
    assert b"drops" not in Path("kb.db").read_bytes()
    assert not private_in("kb.db")


def test_a_placeholder_is_no_word_to_find_or_to_name_a_theme(add):
    add("in.jsonl", "--redact")
    base = CaseBase("kb.db", encoder="none")
    assert [match.matched_words for match in base.search("VPN email person")][:1] == [("vpn",)]
    keywords = {word for theme in base.themes() for word in theme.keywords}
    assert "vpn" in keywords
    assert keywords.isdisjoint({"email", "phone", "person"})
