import pytest

from textseam._core.errors import InputError
from textseam.io.reports import read_reports


@pytest.mark.parametrize("name", ["a.txt", "-"])
@pytest.mark.parametrize(
    "text",
    [
        "Hello, team\r\n\r\nIt broke, again.\r\nThanks, Ann\r\n",
        "[ERROR] disk full\ncleared it",
        "Description\nIt broke.\nResolution\nMended.",
        "printer offline, again\nreplaced cable, works",
        "Problem, as reported: it broke\nSolution, for now: reboot",
    ],
)
def test_plain_text_is_one_report(read, text, name):
    assert [r.text for r in read(text, name)] == [text]


@pytest.mark.parametrize(
    ("content", "name"), [("", "a.csv"), ("id,text\n", "a.csv"), ("[]", "a.json"), ("", "-")]
)
def test_no_reports(read, notices, content, name):
    assert read(content, name) == []
    assert "holds no reports" in notices[-1]


def test_a_text_file_can_be_a_table(read, notices):
    content = "id\ttext\n1\tOne.\n2\tTwo.\n"
    assert len(read(content, "a.txt")) == 1
    assert "--separator" in notices[0]
    assert len(read(content, "a.txt", separator="tab")) == 2


def test_folder(tmp_path, notices):
    (tmp_path / "old").mkdir()
    with pytest.raises(InputError, match="no text files"):
        read_reports([tmp_path])
    for name in ["10.txt", "2.txt", "old/1.md", ".hidden", "logo.png"]:
        (tmp_path / name).write_text(name)
    reports = read_reports([tmp_path])
    assert [r.id for r in reports] == [r.text for r in reports] == ["2.txt", "10.txt", "old/1.md"]
    assert "'logo.png'" in notices[0]


def test_row_numbers_name_their_file_among_several(tmp_path):
    sources = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for source in sources:
        source.write_text("text\nIt broke.")
    assert [r.id for r in read_reports(sources)] == ["a.csv:1", "b.csv:1"]
