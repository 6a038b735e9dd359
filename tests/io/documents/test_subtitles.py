import pytest

import textseam
from textseam.io.documents import parse_text


def vtt(*payloads):
    """Cue n lasts from second 2n to second 2n + 2."""
    cues = (
        f"{2 * n // 60:02}:{2 * n % 60:02}.000 --> {(2 * n + 2) // 60:02}:{(2 * n + 2) % 60:02}.000"
        f"\n{payload}\n"
        for n, payload in enumerate(payloads)
    )
    return "\n".join(["WEBVTT\n", *cues])


@pytest.mark.parametrize(
    ("payloads", "text"),
    [
        (["<v Host>We start with the</v>", "<v Host>roof.</v>"], "Host: We start with the roof."),
        (
            ["<v.loud A>Hi. <v B>Hello,", "you.", "Wind blows."],
            "A: Hi.\n\nB: Hello, you.\n\nWind blows.",
        ),
        (
            ["Chair: We start", "Chair: now.", "Guest 2: Yes."],
            "Chair: We start now.\n\nGuest 2: Yes.",
        ),
        (["One rule.", "Remember: oil it.", "Often."], "One rule. Remember: oil it. Often."),
        (["- Ready?\n- Yes.", "&gt;&gt; HOST: Go", "on."], "Ready?\n\nYes.\n\nHOST: Go on."),
        (["HOST:\nHello.", "GUEST:", "Hi."], "HOST: Hello.\n\nGUEST: Hi."),
        (["It fell to\n-5 degrees."], "It fell to -5 degrees."),
        (["{\\an8}<font color=red><i>a</i></font> &amp; b < c > d &lt;i&gt;"], "a & b < c > d <i>"),
        (["<ruby>潮<rt>しお</rt></ruby>が", "満ちる。"], "潮が満ちる。"),
        (["No.", "No.", "Stop."], "No. No. Stop."),
        (["It was", "1984", "then."], "It was 1984 then."),
        (["the", "the tide", "the tide turns", "at noon"], "the tide turns at noon"),
        (
            [
                " \nthe<00:00:00.500><c> tide</c>",
                "the tide\n ",
                "the tide\nturns",
                "turns\nat noon",
            ],
            "the tide turns at noon",
        ),
    ],
)
def test_spoken_words(payloads, text):
    assert parse_text(vtt(*payloads), "vtt").text == text


def test_headers_notes_and_names_are_not_spoken(read):
    source = "WEBVTT - a talk\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nintro\n"
    source += "00:01.000 --> 00:02.000 align:left\nOne.\n\nNOTE check\nthis\n\n"
    source += "b7/2-0\n00:02.000 --> 00:03.000\nTwo.\n"
    assert read("a.vtt", source).text == "One. Two."


@pytest.mark.parametrize("name", ["a.srt", "unnamed"])
def test_untidy_subrip(read, name):
    source = "\ufeff1\r\n0:00:01,5 --> 0:00:02,000\r\nOne\r\n\r\nmore.\r\n2\r\n"
    document = read(name, source + "01:00:02.000-->01:00:03,250 X1:4\r\nTwo.")
    assert document.text == "One more. Two."
    assert document.blocks[0].source_at(0)["time"] == "00:00:01.500"
    assert document.blocks[0].source_at(10)["end_time"] == "01:00:03.250"


def test_every_offset_has_the_times_of_its_cue():
    document = parse_text(vtt("<v A>aa aa", "<v A>bb.\nbb", "<v A>cc"), "vtt")
    for offset, letter in enumerate(document.text):
        if letter in "abc":
            second = 2 * "abc".index(letter)
            assert document.blocks[0].source_at(offset) == {
                "time": f"00:00:0{second}.000",
                "end_time": f"00:00:0{second + 2}.000",
            }


def test_captions_without_punctuation_can_be_cut(write, tmp_path):
    topics = ["the tide rises with the moon"] * 40 + ["bread needs flour and yeast"] * 40
    payloads = [f"{n} {words}" for n, words in enumerate(topics)]
    write("a.vtt", vtt(*payloads[:40], "", *payloads[40:]))  # with a pause between the topics
    first, second = textseam.segment(tmp_path / "a.vtt", method="c99", segments=2)
    assert (first.source["time"], second.source["time"]) == ("00:00:00.000", "00:01:22.000")


def test_a_bad_time_loses_no_words(read, notices):
    assert read("a.vtt", vtt("One.") + "\n00:0x.000 --> 00:04.000\nTwo.").text == "One. Two."
    assert "a.vtt, line 6: not a valid time" in notices[0]


def test_a_file_without_cues_is_reported(read, notices):
    assert read("a.srt", "Just words.").text == "Just words."
    assert "no line gives times" in notices[0]
