"""Documents as they are meant to be read, with breaks between their units."""

from textseam.io.documents import parse_text
from textseam.review.documents import Documents
from textseam.review.importing import update_project
from textseam.review.project import Project

TEXT = """# Pumps

They lift $\\frac{a}{b}$ of it. <img src=x onerror="window.ran=1"><script>window.ran=1</script>

- [one](https://example.com/one)
- two

| Size | Flow |
|---|---|
| 1 | 2 |
"""


def test_a_break_can_be_placed_between_rendered_units(visit, tmp_path):
    project = Project(tmp_path / "book.review")
    update_project(project, documents=[parse_text(TEXT, "markdown", "a.md")], encoder="none")
    page = visit("book.review", at="#documents").enter("coder-a")
    assert page.locator(".unit :is(h2, mfrac, ul, table)").count() == 4
    assert page.locator(".unit :is(img, script)").count() == 0
    link = page.locator(".unit a").bounding_box()
    page.mouse.click(link["x"] + 2, link["y"] + 2)
    page.press().tap(".unit td >> nth=0")
    offsets = [TEXT.index("- [one"), TEXT.index("| Size")]
    assert Documents(project).coding("a.md", "coder-a")["offsets"] == offsets
    assert page.press("Enter").switch("Compare").locator(".unit mfrac").count() == 1
    assert page.evaluate("window.ran") is None
