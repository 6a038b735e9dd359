"""Each address opens its own passage, though the page repeats itself."""

import pytest

import textseam

SAME = "The valve must be closed before any work is done on the"
PAGE = f"""<!DOCTYPE html><meta charset="utf-8"><style>p, pre {{ margin: 900px 0 }}</style>
<h1 id="top">Pipes</h1>
<p>{SAME} pump.</p>
<p>{SAME.upper()} boiler.</p>
<p>Call (*OPEN) to test the valve.</p>
<p>Call (*SHUT) to test the valve.</p>
<h2>Flags</h2><pre>valve   opens and shuts the pipe</pre>
<p>Résumé of the valve, in short.</p>
<p>Some first words lead in.</p>
<p>Resume of the valve, in short.</p>
<p>A valve,<br>{SAME} well-known tank.</p>"""


def test_chromium_opens_each_passage(browser, tmp_path):
    (path := tmp_path / "pipes.html").write_text(PAGE, encoding="utf-8")
    targets = textseam.link(path, "valve", top=9, encoder="none", base_url=path.as_uri())
    later = [target for target in targets if target.start]
    assert len(later) >= 6
    for target in later:
        page = browser.new_page()
        page.goto(target.url)
        page.wait_for_function("scrollY > 0")
        in_sight = page.locator("p, pre").evaluate_all("""all => all.filter(p => {
            const { top, bottom } = p.getBoundingClientRect();
            return bottom > 0 && top < innerHeight;
        }).map(p => p.innerText)""")
        assert in_sight == [target.text.removeprefix("Flags\n\n")]
        page.close()


@pytest.mark.parametrize(
    "unseen", ["$a b c d$", '<img alt="A tall red one" src="a.png">', "![A tall red one](a.png)"]
)
def test_a_fragment_quotes_nothing_that_a_page_would_not_show(unseen):
    text = f"See {unseen} for how the valve works."
    (target,) = textseam.link(
        text, "valve", format="markdown", encoder="none", base_url="https://x.test/a.html"
    )
    assert target.url == "https://x.test/a.html#:~:text=for%20how%20the%20valve%20works"
