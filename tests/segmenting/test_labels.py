import json
from pathlib import Path

import pytest

import textseam
from textseam import InputError
from textseam.text.digest import text_hash


@pytest.fixture(scope="module")
def documents(examples):
    """The handbook's sentences, each as a paragraph, in four documents."""
    text = (examples / "handbook.md").read_text(encoding="utf-8")
    prose = " ".join(block for block in text.split("\n\n") if block[0].isalpha())
    sentences = [f"{sentence}." for sentence in prose.split(". ")]
    return [{"id": str(n), "text": "\n\n".join(sentences[n * 30 : n * 30 + 30])} for n in range(4)]


def segment(documents, **options):
    return textseam.segment(documents, encoder="none", **options)


def marked_every(step, documents):
    size = documents[0]["text"].count("\n\n") + 1
    return {row["id"]: list(range(step, size, step)) for row in documents[:3]}


def test_labels_reach_two_paragraphs_a_segment_and_coarser_cuts_too(documents):
    def mean_length(**options):
        return 4 * 30 / len(segment(documents, **options))

    assert 1.7 < mean_length(labels=marked_every(2, documents)) < 2.7
    assert mean_length() > 4
    assert mean_length(labels=marked_every(99, documents)) > mean_length()


def test_what_is_learnt_is_a_granularity(documents):
    segmenter = textseam.Segmenter(encoder="none").fit(documents, marked_every(2, documents))
    assert segmenter.granularity_ > 0.5
    assert segmenter.predict(documents) == segment(documents, granularity=segmenter.granularity_)
    assert segmenter.fit(documents).granularity_ is None


def test_every_form_of_label_teaches_the_same(documents):
    text, cuts = documents[0]["text"], [2, 4, 6, 8]
    starts = [piece.start for piece in segment(text, method="paragraphs")]
    offsets = {"offsets": [starts[cut] for cut in cuts]}

    def learnt(label, documents=documents):
        return textseam.Segmenter(encoder="none").fit(documents, [label]).granularity_

    assert (
        learnt({"id": "0", "boundaries": cuts})
        == learnt({"id": "0", "lengths": [2, 2, 2, 2, len(starts) - 8]})
        == learnt({"id": "another/path.md", "text_hash": text_hash(text), **offsets})
        == learnt({"id": "own", "text": text, "boundaries": cuts}, documents=None)
        != learnt({"id": "0", "boundaries": []})
    )


@pytest.mark.parametrize(
    ("label", "options", "message"),
    [
        ({"id": "9", "boundaries": [1]}, {}, r"document '9'\): is not among the documents"),
        ({"id": "0", "boundaries": [500]}, {}, "don't fit a document of"),
        ({"id": "0", "offsets": [10**6]}, {}, "past its end"),
        ({"id": "0", "offsets": [9], "text_hash": "0" * 16}, {}, "text has changed"),
        ({"id": "0"}, {}, "no 'boundaries'"),
        ({"id": "0", "boundaries": [1]}, {"segments": 2}, "leave out segments"),
        ({"id": "0", "boundaries": [1]}, {"method": "c99"}, "takes no labels"),
    ],
)
def test_mistakes(documents, label, options, message):
    with pytest.raises(InputError, match=message):
        segment(documents, labels=[label], **options)


def test_the_command_names_the_granularity(run, documents):
    labels = marked_every(2, documents)
    Path("gold.json").write_text(
        json.dumps([{"id": i, "boundaries": b} for i, b in labels.items()])
    )
    Path("all.jsonl").write_text("\n".join(map(json.dumps, documents)))
    result = run("segment", "all.jsonl", "--labels", "gold.json", "--encoder", "none")
    granularity = result.stderr.partition("the labels ask for --granularity ")[2].split()[0]
    again = run("segment", "all.jsonl", "--granularity", granularity, "--encoder", "none")
    assert result.rows == again.rows
    assert {row["document"] for row in result.rows} == {"0", "1", "2", "3"}
