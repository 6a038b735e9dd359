import pytest
from lxml import html

import textseam
from textseam.io.documents import parse_text

CATS = "Cats purr and *nap* on warm mats. Kittens chase wool, and cats groom their fur."
DISKS = "Disks hold files in blocks. A full disk refuses writes, so delete files from the disk."
TEXT = "\n\n".join(["# One", *[CATS] * 6, *[DISKS] * 6, "# Two", "Words go on. " * 100])


@pytest.fixture
def page_of(tmp_path):
    def write(segments):
        textseam.write(segments, tmp_path / "page.html")
        return html.parse(tmp_path / "page.html").getroot()

    return write


def segments(**options):
    return textseam.segment(parse_text(TEXT, "markdown", "a.md"), encoder="none", **options)


def test_each_cut_has_its_reason_and_the_curve_agrees(page_of):
    page = page_of(segments(max_chars=800))
    assert page.xpath("//p[@class='reason']/text()") == ["Change of topic", "Heading", "Size cap"]
    units = page.xpath("//div[contains(@class, 'measured')]")
    assert len(units) == 12
    for unit in units:
        _, curve, line = (float(d[1:].split()[0]) for d in unit.xpath(".//path/@d"))
        assert (curve < line) == (unit.getprevious().tag == "header")


def test_an_overlap_is_marked(page_of):
    found = segments(max_chars=800, overlap=100)
    *_, repeated = page_of(found).xpath("//div[contains(@class, 'repeated')]/div")
    assert repeated.text_content() == TEXT[found[-1].start : found[-2].end]


def test_segments_without_their_document_show_their_own_text(page_of):
    page = page_of(segments()[1:2])
    assert page.xpath("//div[@class='prose']/p/text()") == [DISKS] * 6
