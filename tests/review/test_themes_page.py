"""The page of themes, in a browser."""

import textseam

MARKUP = "</script><img src=x><!--<script>"


def test_a_theme_opens_onto_its_cases_on_a_phone(browser, tmp_path):
    cases = [
        {"id": f"R{day}", "problem": "Radio hums", "solution": MARKUP, "metadata": {"on": on}}
        for day in range(1, 26)
        for on in [f"2026-01-{day:02}"]
    ]
    base = textseam.CaseBase(tmp_path / "kb.db", encoder="none")
    base.add([*cases, {"id": "S1", "problem": "Seat " + "x" * 200, "solution": ""}], language="en")
    textseam.write(base.themes(date_column="on"), tmp_path / "themes.html")
    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        page.goto((tmp_path / "themes.html").as_uri())
        assert page.locator(".timeline span").count() == 25
        page.click(".theme > summary")
        assert page.inner_text(".fix > summary span") == MARKUP
        assert page.locator("article").count() == 20
        page.click(".fix > summary")
        page.locator(".fix").get_by_text("Show more (5 left)").click()
        assert sorted(page.locator(".fix article h3").all_inner_texts()) == sorted(
            case["id"] for case in cases
        )
        page.fill("#filter", "s1 seat")
        assert page.locator("h2").all_inner_texts() == ["1 one-off"]
        page.click(".theme > summary")
        assert page.inner_text("article h3") == "S1"
        assert page.evaluate("document.documentElement.scrollWidth") == 390
