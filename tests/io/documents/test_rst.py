from textseam.io.documents import parse_text


def test_blocks(blocks):
    expected = [
        ("paragraph", "Run this::"),
        ("code", "ls\n\n   pwd"),
        ("list", "- one\n\n  more\n\n- two"),
        ("table", "== ==\na  b\n\nc  d\n== =="),
        ("code", ".. code-block:: sh\n\n   ls"),
        ("paragraph", "So:"),
        ("formula", ".. math::\n\n   a = b"),
    ]
    text = "\n\n".join(text for _, text in expected).replace("::\n\nls", "::\n\n   ls")
    assert blocks(text, "rst") == expected


def test_levels_follow_first_use(headings):
    text = (
        "=====\nPumps\n=====\n\nThe ``cp`` tool\n===============\n\n.. _`my_label`:\n\nUse\n---\n"
    )
    assert headings(parse_text(text, "rst")) == [
        (1, "Pumps", "pumps"),
        (2, "The cp tool", "the-cp-tool"),
        (3, "Use", "my-label"),
    ]


def test_includes_are_reported(read, notices):
    read("a.rst", "Text.\n\n.. include:: b.rst\n")
    assert notices[0].startswith("a.rst, line 3: includes are not followed")


def titled(*titles):
    return parse_text("".join(f"{title}\n{'=' * 40}\n\nText.\n\n" for title in titles), "rst")


def test_anchors_are_those_of_docutils(headings):
    document = titled("Use", "Use", "Use 1", "Größe", "Łódź ø", "安装", "2024", "1. Go")
    assert [anchor for *_, anchor in headings(document)] == [
        *("use", "use-1", "use-1-1", "grosze", "lodz-o", "section-1", "section-2", "go")
    ]


def test_targets_take_anchors_from_later_titles(headings):
    text = ".. _use: other.html\n\nSee `Use <a.html>`_ and _`use`.\n\nUse\n===\n"
    assert headings(parse_text(text, "rst")) == [(1, "Use", "use-3")]


def test_a_title_keeps_its_meaning(headings):
    document = titled(r"10\ :sup:`6` cells", "2*3*4 and A* or C*", "*Big* :math:`a<b`", "Go_")
    assert headings(document) == [
        (1, "10⁶ cells", "cells"),
        (1, "2*3*4 and A* or C*", "and-a-or-c"),
        (1, r"Big \(a<b\)", "big-a-b"),
        (1, "Go", "go"),
    ]
