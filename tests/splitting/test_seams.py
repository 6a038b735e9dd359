"""Corpora with several seams or with none, and what the model says of them."""

import json
import random
from pathlib import Path
from statistics import mean

import numpy as np
import pytest

import textseam
from textseam.io.inputs import reports_from
from textseam.splitting.auto.doubt import doubt_about
from textseam.splitting.auto.em import Start
from textseam.splitting.auto.seams import Seam, Seams
from textseam.splitting.rivals import rival_seams


def share_cut_at(splits, cuts):
    return mean(split.boundaries == (cut,) for split, cut in zip(splits, cuts, strict=True))


def confidence_of(splits):
    return mean(split.confidence for split in splits)


def write_input(rows):
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def split_by_command(run, rows, *flags):
    write_input(rows)
    return run("split", "in.jsonl", "-o", "out.jsonl", *flags)


def test_several_seams_lower_the_confidence(two_seams, tickets):
    rows, seams = two_seams
    splits = textseam.split(rows)
    assert max(share_cut_at(splits, cuts) for cuts in seams) > 0.9
    assert confidence_of(splits) < 0.7 < confidence_of(textseam.split(tickets))


@pytest.mark.parametrize("seam", [0, 1])
def test_five_labels_pick_either_seam_and_restore_the_confidence(two_seams, seam):
    rows, cuts = two_seams[0], two_seams[1][seam]
    labels = {row["id"]: [cut] for row, cut in zip(rows[:5], cuts, strict=False)}
    splits = textseam.split(rows, labels=labels)
    assert share_cut_at(splits, cuts) > 0.9
    assert confidence_of(splits) > 0.85


def test_the_reports_that_show_a_seam_bring_it_back_as_labels(two_seams):
    rows, seams = two_seams
    preparation = textseam.Splitter().fit(rows).model_.preparation
    rivals = rival_seams(list(reports_from(rows)), preparation)
    followed = set()
    for offsets in rivals.offsets:
        shown = zip(rivals.reports, offsets, strict=True)
        splits = textseam.split(rows, labels=[{"id": r.id, "offsets": [at]} for r, at in shown])
        followed |= {index for index, cuts in enumerate(seams) if share_cut_at(splits, cuts) > 0.9}
    assert followed == {0, 1}


def test_a_clear_corpus_has_no_rivals_and_no_warning(run, examples, tickets):
    preparation = textseam.Splitter().fit(tickets).model_.preparation
    assert rival_seams(list(reports_from(tickets)), preparation) is None
    assert "review" not in run("split", examples / "tickets.csv").stderr


def test_the_command_names_its_doubt_and_the_remedy_in_one_line(run, two_seams):
    (line,) = split_by_command(run, two_seams[0], "--quiet").stderr.splitlines()
    assert line.startswith("many cuts may be wrong: the reports ")
    assert "check ten in `textseam review`" in line


def test_shuffled_sentences_have_no_seam_to_be_sure_of(run, tickets):
    sentences = [f"{part}." for ticket in tickets for part in ticket["text"].split(". ")]
    random.Random(0).shuffle(sentences)
    rows = [{"sentences": sentences[start : start + 10]} for start in range(0, 500, 10)]
    assert confidence_of(textseam.split(rows)) < 0.5
    assert "many cuts may be wrong" in split_by_command(run, rows).stderr


@pytest.mark.parametrize(
    ("trust", "confidence", "doubt"),
    [
        (0.8, 0.99, ""),
        (0.99, 0.8, ""),
        (0.8, 0.85, "have several plausible seams"),
        (0.85, 0.8, "have no sharp seam"),
        (0.6, 0.5, "have several plausible seams"),
    ],
)
def test_two_small_doubts_add_up_to_a_warning(trust, confidence, doubt):
    found = [
        Seam(Start.PRIOR, np.full(100, cut), np.full(100, confidence), 20 + np.log(chance))
        for cut, chance in [(1, trust), (2, 1 - trust)]
    ]
    seams = Seams(found, familiarity=1)
    assert seams.trust == pytest.approx(trust)
    assert doubt_about(seams, labels=0) == doubt


def test_a_saved_model_keeps_its_doubts(two_seams, tmp_path):
    splitter = textseam.Splitter().fit(two_seams[0][:80])
    splitter.save(tmp_path / "model")
    later = two_seams[0][80:]
    assert textseam.Splitter.load(tmp_path / "model").predict(later) == splitter.predict(later)


@pytest.mark.parametrize("command", [["split"], ["cases", "add", "kb.db", "--encoder", "none"]])
def test_a_saved_model_warns_once_whoever_uses_it(run, two_seams, command):
    split_by_command(run, two_seams[0], "--save-model", "desk.model")
    said = run(*command, "in.jsonl", "--model", "desk.model").stderr
    assert said.count("many cuts may be wrong") == 1
    assert "learn the model again" in said


def test_a_model_of_a_clear_corpus_loads_without_a_warning(tickets, caplog, tmp_path):
    textseam.Splitter().fit(tickets).save(tmp_path / "model")
    textseam.Splitter.load(tmp_path / "model")
    assert "many cuts may be wrong" not in caplog.text


def test_a_case_base_warns_again_when_its_kept_model_splits_more(run, two_seams):
    for rows in two_seams[0][:110], two_seams[0][110:]:  # too few more to learn anew
        write_input(rows)
        said = run("cases", "add", "kb.db", "in.jsonl", "--encoder", "none").stderr
        assert said.count("many cuts may be wrong") == 1


def test_python_and_the_case_base_tell_of_the_doubt_too(two_seams, caplog, tmp_path):
    textseam.split(two_seams[0])
    with textseam.CaseBase(tmp_path / "kb.db", encoder="none") as base:
        base.add(two_seams[0])
    assert caplog.text.count("many cuts may be wrong") == 2
