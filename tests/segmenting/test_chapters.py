import html

import pytest
from click.testing import CliRunner

import textseam
from textseam.cli import main
from textseam.segmenting.titles import titles_of

BREAD = [
    "We feed the sourdough starter with flour.",
    "A healthy sourdough starter doubles overnight.",
    "Then the dough takes a spoon of the sourdough starter.",
] * 3
BIKES = [
    "Now for the brake pads on this bicycle.",
    "The brake pads wear against the rim.",
    "So check the brake pads & the rim each month.",
] * 3


def talk(path, lines, start=5):
    times = [f"00:{(start + 4 * n) // 60:02}:{(start + 4 * n) % 60:02}.000" for n in range(99)]
    cues = (f"{times[n]} --> {times[n + 1]}\n{html.escape(line)}" for n, line in enumerate(lines))
    path.write_text("\n\n".join(["WEBVTT", *cues]))
    return path


def test_chapters_cover_the_talk_under_its_own_words(tmp_path):
    source, output = talk(tmp_path / "talk.vtt", BREAD + BIKES), tmp_path / "chapters.vtt"
    arguments = [str(source), "-o", str(output), "--segments", "2", "--encoder", "none"]
    assert CliRunner().invoke(main, ["segment", *arguments]).exit_code == 0
    header, first, second = (cue.splitlines() for cue in output.read_text().split("\n\n"))
    assert header == ["WEBVTT"]
    assert first[:2] == ["1", "00:00:00.000 --> 00:00:41.000"]
    assert second[:2] == ["2", "00:00:41.000 --> 00:01:17.000"]
    assert first[2].startswith("Sourdough starter")
    assert second[2].startswith("Brake pads")


def test_segments_in_one_cue_are_one_chapter_and_titles_stay_text(tmp_path):
    source = talk(tmp_path / "talk.vtt", ["It is <so>. It is --> so."])
    segments = textseam.segment(source, granularity=1, encoder="none")
    textseam.write(segments, output := tmp_path / "chapters.vtt")
    assert len(segments) == 2
    assert output.read_text().splitlines()[3:] == [
        "00:00:00.000 --> 00:00:09.000",
        "It is &lt;so&gt;. It is --&gt; so.",
    ]


def test_chapters_need_one_talk_with_times(tmp_path):
    talks = [talk(tmp_path / name, BREAD) for name in ("a.vtt", "b.vtt")]
    for documents, message in (talks, "one talk"), ("No times here.", "need times"):
        with pytest.raises(textseam.InputError, match=message):
            textseam.write(textseam.segment(documents, encoder="none"), tmp_path / "out.vtt")
    assert not (tmp_path / "out.vtt").exists()


def test_a_title_names_no_speaker_and_needs_no_spaces():
    assert titles_of(["Host: The pump.\n\nHost: A pump.", "Guest: A fan."], "en") == ["Pump", "Fan"]
    assert titles_of(["プリンターが止まる。プリンターを直す。"], "ja") == ["プリンター"]
