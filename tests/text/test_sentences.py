import textwrap

import pytest

from textseam.text.document import Document
from textseam.text.sentences import split_sentences

PROSE = (
    "The nightly backup of the finance server has failed three times this week, and nobody in "
    "London was told about it. Each run stops when it reaches the archive volume. We moved that "
    "volume to the Frankfurt array on Monday."
)


def pieces(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize("separator", [" ", "\n", "\r\n", "\n\n", "  \t"])
@pytest.mark.parametrize(
    "sentences",
    [
        ["Disk full.", "Logs gone."],
        ["See Fig. 3 and Eq. 2 for details.", "They agree."],
        ["Thm. 4 fails, e.g. Windows hosts.", "Why?"],
        ["Got java.lang.NullPointerException in v2.3.1.", "Restarted it."],
        ["Open https://example.com/a.b?c=D.E now.", "It loads."],
        ["It broke (again.", "We fixed it.", "It works."],
        ['It says "no.', "We fixed it.", "It works."],
        ["Dr. Who can't print.", "Reinstalled the driver."],
        ["it hangs.", "restarted it."],
        ["डिस्क भर गई।", "लॉग हटाए।"],
    ],
)
def test_sentences_come_back_as_they_were_joined(sentences, separator):
    assert pieces(separator.join(sentences)) == sentences


@pytest.mark.parametrize(
    "lines",
    [
        ["printer offline", "replaced cable"],
        ["the printer on the third floor is offline again since monday", "replaced the cable"],
        ["Steps:", "1. Open the app", "2. Press save.", "- it crashes"],
        [
            "java.lang.IllegalStateException: pool closed before the batch ended",
            "at com.example.db.Pool.get(Pool.java:41)",
            "at com.example.jobs.Batch.run(Batch.java:107)",
        ],
        ["2026-01-05 10:01:02 ERROR cannot reach the", "2026-01-05 10:01:03 WARN retrying now."],
    ],
)
def test_lines_that_the_writer_meant_are_sentences(lines):
    assert pieces("\n".join(lines)) == lines


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("width", range(40, 101, 5))
def test_hard_wraps_make_no_cut(width, line_end):
    wrapped = line_end.join(textwrap.wrap(PROSE, width))
    assert [" ".join(piece.split()) for piece in pieces(wrapped)] == pieces(PROSE)
    assert len(pieces(PROSE)) == 3


def test_sentences_without_a_space_between():
    assert pieces("磁盘已满。删除了日志。") == ["磁盘已满。", "删除了日志。"]
    assert pieces("it broke.Then we left") == ["it broke.", "Then we left"]


def test_a_long_line_is_cut_like_a_short_one():
    assert pieces("Cats purr softly. " * 1000) == ["Cats purr softly."] * 1000


def test_nothing_is_lost(awkward_strings):
    for text in [*awkward_strings, "It failed. 1. ??"]:
        end = 0
        for span in split_sentences(text):
            piece = text[span.start : span.end]
            assert span.start >= end
            assert not text[end : span.start].strip()
            assert piece == piece.strip() != ""
            end = span.end
        assert not text[end:].strip()


def test_given_sentences_keep_their_indices():
    document = Document.from_sentences([" a ", "", "b. c."])
    assert [document.text[start:end] for start, end in document.sentences] == ["a", "", "b. c."]
