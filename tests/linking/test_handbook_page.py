"""The handbook page in a browser."""

import re
from dataclasses import replace

import pytest
from lxml import html

import textseam
from textseam.io.documents import parse_text

STATE = """() => ({
  topics: [...document.querySelectorAll("#topics [open] summary")].map((node) => node.textContent),
  link: document.querySelector("#topics .lit")?.hash,
  lit: [...document.querySelectorAll("main .lit")].map((node) => node.textContent).join(" "),
})"""
IN_SIGHT = """() => {
  const { top } = document.querySelector("main .lit").getBoundingClientRect();
  return top >= 0 && top < innerHeight / 2;
}"""
PHONE = {"width": 390, "height": 800}


@pytest.fixture
def address_of(tmp_path):
    def write(results):
        textseam.write(results, tmp_path / "page.html")
        return (tmp_path / "page.html").as_uri()

    return write


def letters(text):
    return "".join(filter(str.isalpha, text))


def test_every_address_returns_to_its_topic_and_highlight(browser, examples, address_of):
    # Topics that share their passages, and labels that differ only in what an address leaves out.
    labels = ["Backups", "backups!", "Déjà: full disk"]
    targets = textseam.link(examples / "handbook.md", topics=labels, encoder="none")
    address = address_of(targets)
    with browser.new_page() as page, browser.new_page() as other:
        page.goto(address)
        visited = []
        for number, target in enumerate(targets):
            link = page.locator("[data-end]").nth(number)
            if not link.is_visible():
                link.locator("xpath=ancestor::details/summary").click()
            link.click()
            page.wait_for_selector(f".lit[href='{link.get_attribute('href')}']")
            state = page.evaluate(STATE)
            assert state["topics"] == [target.label]
            assert letters(state["lit"]) == letters(re.sub(r"```\w+", "", target.text))
            visited.append(state)
            page.reload()
            other.goto("about:blank")
            other.goto(page.url)
            for opened in (page, other):
                assert opened.evaluate(STATE) == state
                assert opened.evaluate(IN_SIGHT)
        assert len({state["link"] for state in visited}) == len(targets) > len(labels)
        for state in reversed(visited[:-1]):
            page.go_back()
            page.wait_for_selector("#topics .lit")
            assert page.evaluate(STATE) == state
            assert page.evaluate(IN_SIGHT)
        page.go_back()
        assert page.evaluate(STATE) == {"topics": [], "link": None, "lit": ""}


def test_on_a_phone_the_topics_give_way_to_the_text(browser, address_of):
    wide = " + ".join(f"x_{n}" for n in range(60))
    text = f"# Pumps\n\nPumps lift ${wide}$ water.\n\n$${wide}$$\n\n    {wide}\n\n{'a' * 300}\n\n"
    text += "|" + " pump |" * 30 + "\n" + "|-" * 30 + "|\n\n# Valves\n\nValves stop it."
    targets = textseam.link(parse_text(text, "markdown", "a.md"), topics=["Valves"], encoder="none")
    with browser.new_page(viewport=PHONE) as page:
        page.goto(address_of(targets))
        page.click("summary")
        page.wait_for_selector("aside", state="hidden")
        assert page.evaluate(IN_SIGHT)
        assert page.inner_text("#current") == "Valves"
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        page.click("#menu")
        page.click("#topics .lit")
        assert not page.is_visible("aside")


def test_readers_see_what_is_weak_and_not_what_an_editor_decided(examples, address_of, tmp_path):
    targets = textseam.link(examples / "handbook.md", topics=["Backups"], encoder="none")
    targets[:] = [replace(targets[0], verdict="pinned"), replace(targets[1], weak=True)]
    address_of(targets)
    page = (tmp_path / "page.html").read_text()
    assert "pinned" not in page
    assert page.count("weak match") == 1


def test_a_heading_in_the_list_has_its_formula_typeset(address_of, tmp_path):
    document = parse_text(r"\section{Roots of $x^2$ <b>} Roots are found by halving.", "latex")
    address_of(textseam.link(document, topics=["Roots"], encoder="none"))
    caption = html.parse(tmp_path / "page.html").find(".//aside//b")
    assert (caption.text_content(), len(caption.findall(".//msup"))) == ("Roots of x2 <b>", 1)


@pytest.mark.parametrize("job", ["link", "segment"])
def test_a_documents_own_markup_neither_runs_nor_loads(browser, address_of, job):
    text = (
        "# Pumps <img src=a.png onerror='ran=1'>\n\n<script>ran=1</script>\n\n"
        "Pumps ![lift](b.png) [water](javascript:ran=1), <a href='javascript:ran=1'>up</a> "
        r"$\text{</math><img src=c.png onerror='ran=1'>}\href{javascript:ran=1}{x}$"
        "\n\n<iframe src=d.html></iframe><svg onload='ran=1'></svg><style>p{display:none}</style>"
    )
    document = parse_text(text, "markdown", "a.md")
    options = {"topics": ["Pumps"]} if job == "link" else {}
    address = address_of(getattr(textseam, job)(document, encoder="none", **options))
    # The security policy is a second guard, which must not be what passes this test.
    with browser.new_page(bypass_csp=True) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        assert page.locator("main :is(img, iframe, script, style, [href], [onload])").count() == 0
        page.locator("main a").click()
        assert page.evaluate("window.ran") is None
        assert requests == [address]
