import pytest

from textseam._core.errors import InputError
from textseam.io.tables.formats import read_table

TEXT = "Disk full, logs gone; cleared the cache."


@pytest.mark.parametrize("name", ["a.csv", "-"])
@pytest.mark.parametrize(
    "content",
    [
        f'id,text\n007,"{TEXT}"\n',
        f'id;text\r007;"{TEXT}"',
        f"text\tid\r\n{TEXT}\t007\r\n",
        f"id|text\n007|{TEXT}\n",
        f'id, text\n007, "{TEXT}"\n',
        f'\ufeffsep=;\nid;text\n007;"{TEXT}"\n',
        f'Closed tickets, March\nExported by,Ann\n\nid,text\n,\n007,"{TEXT}"\n\n',
        f'```csv\nid,text\n(no.),\n007,"{TEXT}"\nTotal,1\n```',
        f'id,text,\n007,"{TEXT}",\n',
        f'id,text\n007,"{TEXT}"  \n',
        f'id,text\n---,---\n007,"{TEXT}"\nid,text\n',
    ],
)
def test_dialects(read, content, name):
    assert [(r.id, r.text, r.metadata) for r in read(content, name)] == [("007", TEXT, {})]


def test_long_cells_keep_their_line_ends(read):
    text = "one\r\ntwo\n" * 30_000
    assert read(f'id,text\n1,"{text}"\n')[0].text == text


@pytest.mark.parametrize(
    "lines",
    [
        ["Printer jammed, again. Cleared it.", "VPN down, help. Restarted it."],
        ["printer problem", "vpn down"],
        ["printer offline, replaced cable", "vpn down, restarted it"],
        [TEXT],
    ],
)
@pytest.mark.parametrize("header", [[], ["text"], ["Export", "Ticket description"]])
def test_one_column_loses_nothing(read, lines, header):
    assert [r.text for r in read("\n".join(header + lines))] == lines


def test_no_header(read):
    reports = read(f'7,comment,"{TEXT}"\n8,comment,The fan is far too loud.\n')
    assert [r.metadata["column 1"] for r in reports] == ["7", "8"]


def test_unknown_names_are_a_header_though_data_has_known_ones(read):
    reports = read(f'Numer;Typ;Treść\n7;Note;"{TEXT}"\n')
    assert [(r.text, r.metadata) for r in reports] == [(TEXT, {"Numer": "7", "Typ": "Note"})]


def test_tsv_without_quoting(read):
    assert read('id\ttext\n1\t"Denied" it says\n', "a.tsv")[0].text == '"Denied" it says'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('id,text\n1,fine\n2,"open\n3,more\n', "line 3: a quoted cell"),
        ('id,text\n1,"open\n2,"closed"\n', "line 2: a quoted cell"),
        ('id,text\n1,"two\nlines"\n2,one, two\n', "line 4: 3 cells"),
        ("id,text\n1,a, b\n2,c, d\n", "line 2: 3 cells"),
    ],
)
def test_text_is_never_swallowed(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_two_stray_quotes_are_noticed(read, notices):
    read('id,text\n1,"open\n2,a screen of 15"\n')
    assert "line 2: a quoted cell seems to hold further rows" in notices[0]


def test_table_names_columns_and_places_rows(tmp_path):
    (tmp_path / "a.csv").write_text('id,Comment,Comment,\n1,"a\nb",c,d\n\n2,e\n')
    table = read_table(tmp_path / "a.csv")
    assert table.columns == ["id", "Comment", "Comment 2", "column 4"]
    assert table.values("Comment 2") == ["c", ""]
    assert table.place(1).endswith("a.csv, line 5")
