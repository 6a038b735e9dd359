"""What the editor sees is what is published."""

import random
import re
from pathlib import Path

import textseam
from textseam.io.documents import read_documents
from textseam.review.importing import update_project

VPN = "Networks > VPN"


def published(topic=VPN):
    targets = textseam.link(
        Path("handbook.md"), Path("topics.txt"), encoder="none", decisions=Path("desk.review")
    )
    return [target.text for target in targets if target.topic == topic]


def marked(api, topic=VPN):
    targets = [
        target for target in api("GET", "links", topic=topic)[0]["targets"] if target["rank"]
    ]
    return [target["text"] for target in sorted(targets, key=lambda target: target["rank"])]


def key_of(target, topic=VPN):
    return {"topic": topic} | {name: target[name] for name in ("document", "text", "start")}


def import_again(desk, old, new):
    handbook = Path("handbook.md")
    handbook.write_text(handbook.read_text("utf-8").replace(old, new), "utf-8")
    update_project(desk, documents=list(read_documents(["handbook.md"])))


def on_page(page):
    return letters(page.locator(".target.published > .prose").all_text_contents())


def letters(texts):
    """What a passage has in common with its rendering."""
    return [re.sub(r"```\w*|[\W\d_]", "", text) for text in texts]


def test_any_run_of_verdicts_publishes_what_is_marked(api):
    chance = random.Random(0)
    for _ in range(15):
        key = key_of(chance.choice(api("GET", "links", topic=VPN)[0]["targets"]))
        key["text"] = key["text"][: chance.choice([None, None, 60])].strip()  # so that some overlap
        api("PUT", "decision", **key, verdict=chance.choice(["accepted", "pinned", "rejected"]))
        assert marked(api) == published()


def test_a_linker_reads_a_project_too(api, caplog):
    api("PUT", "topic-decision", topic=VPN, verdict="not covered")
    linker = textseam.Linker(encoder="none").fit(Path("handbook.md"))
    targets = linker.predict(Path("topics.txt"), decisions="desk.review")
    assert {target.topic for target in targets} & {VPN, "Networks"} == {"Networks"}
    assert "another encoder" not in caplog.text
    textseam.link("", "VPN", decisions="desk.review")
    assert "desk.review shows the links of another encoder" in caplog.text


def test_a_verdict_follows_its_passage_when_lines_are_wrapped_anew(desk, api):
    first = api("GET", "links", topic=VPN)[0]["targets"][0]
    api("PUT", "decision", **key_of(first), verdict="rejected")
    import_again(desk, "The VPN client starts", "The VPN client\nstarts")
    (judged,) = [one for one in api("GET", "links", topic=VPN)[0]["targets"] if one["verdict"]]
    assert "client\nstarts" in judged["text"]
    api("DELETE", "decision", **key_of(judged))
    assert published()[0] == judged["text"]


def test_each_repeat_of_a_text_has_its_own_verdict(desk, api):
    import_again(desk, "## Workplace equipment", "Use the VPN.\n\n" * 2 + "## Workplace equipment")
    targets = api("GET", "links", topic=VPN)[0]["targets"]
    twins = [target for target in targets if target["text"] == "Use the VPN."]
    assert len(twins) == 2
    for twin in twins:
        api("PUT", "decision", **key_of(twin), verdict="rejected")
    assert "Use the VPN." not in published()


def test_the_page_shows_replacements_and_closes_topics(desk, visit):
    topic = "Service desk"
    page = visit("desk.review").switch("Links")
    before = on_page(page)
    assert on_page(page.press("r")) == letters(published(topic)) != before
    assert "First accept" in page.press("o").status
    assert on_page(page.press("a", "o")) == letters(published(topic)) == before[1:2]
    assert on_page(page.press("n").refresh()) == letters(published(topic)) == []
    assert "Left out" in page.inner_text(".target.accepted")
    assert on_page(page.press("n")) == letters(published(topic)) != []
    assert on_page(page.press("u")) == letters(published(topic)) == []


def test_the_page_says_which_verdicts_an_import_has_undone(desk, visit):
    page = visit("desk.review").switch("Links").press("p")
    import_again(desk, "Every request becomes", "Each request becomes")
    assert on_page(page.refresh()) == letters(published("Service desk"))
    assert "the text is not in that document" in page.inner_text(".target.pinned")
    assert page.tap(".target.pinned button").locator(".target.pinned").count() == 0
