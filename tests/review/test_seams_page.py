import json

from textseam.io.inputs import reports_from
from textseam.review.importing import update_project
from textseam.review.project import Project


def test_one_choice_picks_the_seam_for_all(visit, two_seams, tmp_path):
    rows, seams = two_seams
    update_project(Project(tmp_path / "two.review"), reports=list(reports_from(rows)))
    window = visit("two.review")

    def followed():
        lines = window.request.get(f"{window.address}api/export?name=splits").text().splitlines()
        cuts = [json.loads(line)["boundaries"] for line in lines]
        return [sum(a == [b] for a, b in zip(cuts, own, strict=True)) > 100 for own in seams]

    before = followed()
    assert "Many cuts may be wrong" in window.inner_text(".doubt")
    window.tap(".doubt button")
    assert window.locator("dialog .sample").first.locator(".part").count() == 10
    window.choose("Cut like this (2)")
    assert window.status.startswith("Learnt from 5 labels")
    assert followed() == before[::-1] != before
    assert window.locator(".doubt").count() == 0
