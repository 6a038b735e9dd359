import pytest

from textseam._core.errors import InputError

LONG = "The disk was full and the nightly job failed so we cleared the cache and ran it again"


def test_choices_are_announced_and_the_rest_passes_through(read, notices):
    [report] = read(
        f"Customer ID,Issue id,Issue key,Subject,Description\n007,5,A-1,Job fails at night,{LONG}"
    )
    assert (report.id, report.text) == ("A-1", LONG)
    assert list(report.metadata.values()) == ["007", "5", "Job fails at night"]
    assert notices == ["a.csv: text from 'Description', ids from 'Issue key'"]


@pytest.mark.parametrize("text", [LONG, "打印机无法打印，更换电缆后恢复正常。"])
def test_prose_is_found_without_a_name(read, text):
    assert read(f"who,what\nAnn Lee,{text}")[0].text == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"description,history\n{LONG},{LONG}", "'description', 'history'.*--text-column"),
        (f"text,resolution\n{LONG},Cleared the old cache", "'text', 'resolution'"),
        (f"notes,story\n,{LONG}", "'notes', 'story'"),
        ("a,b\n1,2", "no column seems to hold text"),
        (f"ticket id,case id,text\n1,2,{LONG}", "'ticket id', 'case id'.*--id-column"),
    ],
)
def test_doubt_stops_the_run(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_named_columns_are_joined_in_order(read):
    content = "Ref,First Part,b,c\nx,one,,three"
    [report] = read(content, text_column=["c", "b", "first_part"], id_column="ref")
    assert (report.id, report.text, report.metadata) == ("x", "three\n\none", {})
    with pytest.raises(InputError, match="no column 'd'; give --text-column one of 'Ref'"):
        read(content, text_column=["d"])


def test_every_row_is_a_report(read, notices):
    reports = read("id,text\n2,\n,No id.\n2,Again.\n,Last.")
    assert [r.id for r in reports] == ["2", "row 2", "2", "4"]
    assert "repeated ids: '2'" in notices[-1]
    assert "--group-by" in notices[-1]
