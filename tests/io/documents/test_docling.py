import json

import pytest

from textseam._core.errors import InputError
from textseam.io.documents import read_documents


def docling(*children):
    """Nested items as Docling stores them: in flat lists, linked by pointers."""
    root = {"schema_name": "DoclingDocument", "texts": [], "groups": [], "tables": []}

    def link(item):
        kind = "texts" if "text" in item else "tables" if "data" in item else "groups"
        root[kind].append(item)
        pointer = f"#/{kind}/{len(root[kind]) - 1}"
        item["children"] = [link(child) for child in item.get("children", [])]
        return {"$ref": pointer}

    root["body"] = {"children": [link(child) for child in children]}
    return json.dumps(root)


def text(words, label="text", page=1, **more):
    return {"label": label, "text": words, "prov": [{"page_no": page}], **more}


def group(label, *children, **more):
    return {"label": label, "children": children, **more}


def cell(words, row, column, rows=1, columns=1, **more):
    edges = {"start_row": row, "end_row": row + rows, "start_col": column}
    edges["end_col"] = column + columns
    return {"text": words, **{f"{edge}_offset_idx": at for edge, at in edges.items()}, **more}


def test_slides(read, outline):
    nested = group("list", text("neap", "list_item"))
    source = docling(
        group(
            "chapter",
            group("list", text("Kinds", "list_item", enumerated=True, children=[nested])),
            text("Tides", "title"),
            text("7", "page_footer"),
            name="slide-0",
        ),
        group("chapter", text("Pause.", page=2, content_layer="notes"), name="slide-1"),
    )
    assert outline(read("a.json", source)) == [
        ("heading", "Tides"),
        ("list", "1. Kinds\n  - neap"),
        ("heading", "Slide 2"),
        ("paragraph", "Notes: Pause."),
    ]


def test_each_value_stands_under_its_column(read):
    cells = [cell("Drug", 0, 0, rows=2), cell("Dose", 0, 1, columns=2)]
    cells = [c | {"column_header": True} for c in (*cells, cell("am", 1, 1), cell("pm", 1, 2))]
    cells += [cell("A", 2, 0, rows=2), cell("1", 2, 1, columns=2), cell("2", 3, 2)]
    document = read("a.json", docling({"label": "table", "data": {"table_cells": cells}}))
    assert document.text == "Drug | Dose / am | Dose / pm\nA | 1 | 1\nA |  | 2"


def test_scripts_and_formulas(read, notices):
    runs = [text("Seed 10"), text("6", formatting={"script": "super"}), text("at")]
    runs += [text("x^2", "formula"), text("not", formatting={"strikethrough": True}), text(".")]
    source = docling(group("inline", *runs), text("a=b", "formula"), text("", "formula"))
    assert read("a.json", source).text == (
        "Seed 10⁶ at \\(x^2\\) ~~not~~.\n\\[a=b\\]\n\n[unreadable: formula]"
    )
    assert "formula (1)" in notices[0]


def test_a_paragraph_runs_over_pages(read):
    parts = [{"page_no": 2, "charspan": [0, 3]}, {"page_no": 4, "charspan": [4, 7]}]
    (block,) = read("a.json", docling(text("One two", prov=parts))).blocks
    assert [block.source_at(offset) for offset in (2, 4)] == [{"page": 2}, {"page": 4}]


def test_a_folder_tells_it_from_other_json(write, notices):
    write("docs/a.json", docling(text("One.")))
    write("docs/b.json", '{"name": "b"}')
    assert [document.text for document in read_documents(["docs"])] == ["One."]
    assert "skipped b.json" in notices[0]


def test_a_loop_ends(read):
    source = docling(text("One.")).replace('"children": []', '"children": [{"$ref": "#/texts/0"}]')
    assert read("a.json", source).text == "One."


@pytest.mark.parametrize(
    "source",
    [
        "[]",
        docling(text("One.")).replace("texts/0", "texts/5"),
        docling({"label": "table", "data": {"table_cells": [cell("far", 10**9, 0)]}}),
    ],
)
def test_bad_json(read, source):
    with pytest.raises(InputError, match="Docling's JSON"):
        read("a.json", source, format="docling")


def test_a_chemical_formula_stays_one_word(read):
    two = [text("2", formatting={"script": "sub"}) for _ in range(2)]
    runs = [text("H"), two[0], text("O and CO"), two[1], text("levels")]
    assert read("a.json", docling(group("inline", *runs))).text == "H₂O and CO₂ levels"
