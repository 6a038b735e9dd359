from textseam.io.documents import parse_text


def test_blocks(blocks):
    expected = [
        ("paragraph", "Run this::"),
        ("code", "ls\n\n   pwd"),
        ("list", "- one\n\n  more\n\n- two"),
        ("table", "== ==\na  b\n\nc  d\n== =="),
        ("code", ".. code-block:: sh\n\n   ls"),
        ("paragraph", "So:\n\n.. math::\n\n   a = b"),
    ]
    text = "\n\n".join(text for _, text in expected).replace("::\n\nls", "::\n\n   ls")
    assert blocks(text, "rst") == expected


def test_levels_follow_first_use(headings):
    text = "=====\nPumps\n=====\n\nThe ``cp`` tool\n===============\n\n.. _my_label:\n\nUse\n---\n"
    assert headings(parse_text(text, "rst")) == [
        (1, "Pumps", "pumps"),
        (2, "The cp tool", "the-cp-tool"),
        (3, "Use", "my-label"),
    ]


def test_includes_are_reported(read, notices):
    read("a.rst", "Text.\n\n.. include:: b.rst\n")
    assert notices[0].startswith("a.rst, line 3: includes are not followed")
