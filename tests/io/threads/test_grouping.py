import pytest

from textseam._core.errors import InputError


def thread(*times):
    return "id;at;text\n" + "".join(f"T;{time};c{n}\n" for n, time in enumerate(times))


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("9", "10"),
        ("C-9", "C-10"),
        ("2026-01-02T10:00:00+02:00", "2026-01-02T09:00:00Z"),
        ("2026-01-02 10:00 GMT+2", "2026-01-02 09:00 UTC"),
        ("2026-01-02 10:00 EST", "2026-01-02 08:00 PST"),
        ("13/01/2026", "01/02/2026"),
        ("1/13/26 9:05 PM", "2/1/26 8:00 AM"),
        ("01/02/2026 11:00 AM", "01/02/2026 1:00 PM"),
        ("02.01.2026 09:00", "01.02.2026 09:00"),
        ("12/Jan/26 9:00 AM", "03/Feb/26 8:00 AM"),
        ("Fri, 30 Jan 2026 09:00:00 +0100", "February 2, 2026 at 8:00"),
        ("2026/1/9", "2026年1月10日"),
    ],
)
def test_order(read, earlier, later):
    assert read(thread(later, earlier), group_by="id", order_by="at")[0].text == "c1\n\nc0"


def test_an_order_that_depends_on_the_reading_needs_the_flag(read):
    content, flags = thread("01/02/2026", "02/01/2026"), {"group_by": "id", "order_by": "at"}
    with pytest.raises(InputError, match=r"line 3.*--date-order"):
        read(content, **flags)
    assert read(content, date_order="mdy", **flags)[0].text == "c0\n\nc1"
    assert read(content, date_order="dmy", **flags)[0].text == "c1\n\nc0"
    assert read(content + "U;25/01/2026;x", **flags)[0].text == "c1\n\nc0"


def test_undated_rows_stay_behind_their_neighbour(read):
    [report] = read(thread("2", "", "1"), group_by="id", order_by="at")
    assert report.text == "c2\n\nc0\n\nc1"


def test_what_is_no_date_is_placed(read):
    with pytest.raises(InputError, match="line 3: 'soon' is not a date"):
        read(thread("2026-01-02", "soon"), group_by="id", order_by="at")


def test_threads_keep_their_order_and_metadata(read):
    content = "id,team,by,subject,body\nB,it,Ann,Fan,Loud\nA,hr,Cy,Pay,Late\nB,it,Bob,Fan,Oiled"
    reports = read(
        content + "\n,it,Di,X,\n,it,Ed,Y,", group_by="id", text_column=["subject", "body"]
    )
    assert [r.id for r in reports] == ["B", "A", "4", "5"]
    assert reports[0].text == "Fan\n\nLoud\n\nOiled"
    assert reports[0].metadata == {"team": "it", "by": ["Ann", "Bob"]}


COMMENTS = """ticket,who,internal,html,body
7,user1,false,<p>a</p>,The lift is stuck.
7,agent1,true,<p>secret</p>,The contract has lapsed.
7,agent1,false,<p>b</p>,Reset the door sensor."""


def test_rows_become_messages(read):
    [report] = read(COMMENTS, group_by="ticket", author_column="who", text_column=["body"])
    assert [(m.author, m.public) for m in report.messages] == [
        ("user1", True),
        ("agent1", False),
        ("agent1", True),
    ]


def test_a_private_row_leaves_no_trace_but_its_index(read):
    [report] = read(COMMENTS, group_by="ticket", text_column=["body"], public_only=True)
    assert [m.text for m in report.messages] == ["The lift is stuck.", "", "Reset the door sensor."]
    assert "secret" not in repr(report)
    assert "lapsed" not in repr(report)


def test_a_repeated_description_opens_the_thread(read):
    content = "id,description,comment\n1,It hums.,Since when?\n1,It hums.,Oiled it."
    [report] = read(content, group_by="id", text_column=["description", "comment"])
    assert [m.text for m in report.messages] == ["It hums.", "Since when?", "Oiled it."]
