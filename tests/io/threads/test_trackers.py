"""Each tracker's own layout gives the same thread."""

import csv
import io
import json

import pytest

from textseam._core.errors import InputError
from textseam.io.reports import read_reports

TITLE, BODY = "Lift is stuck", "It stops between floors."
ASK, NOTE, FIX = "Which lift is it?", "The contract has lapsed.", "Reset the door sensor."
OPENING = f"{TITLE}\n\n{BODY}"


def rich(text):
    return {"type": "doc", "content": [{"type": "paragraph", "content": [{"text": text}]}]}


def as_csv(*rows):
    csv.writer(stream := io.StringIO()).writerows(rows)
    return stream.getvalue()


JIRA = {
    "id": "100",
    "key": "B-7",
    "fields": {
        "summary": TITLE,
        "description": rich(BODY),
        "reporter": {"displayName": "user1"},
        "resolution": {"name": "Fixed"},
        "labels": ["lift"],
        "comment": {
            "comments": [
                {"author": {"displayName": "agent1"}, "body": rich(ASK)},
                {"author": {"displayName": "Rules", "accountType": "app"}, "body": "Overdue."},
                {"author": {"displayName": "agent1"}, "body": NOTE, "jsdPublic": False},
                {"author": {"displayName": "agent1"}, "body": FIX},
            ]
        },
    },
}
ISSUE = {"number": 7, "title": TITLE, "body": BODY, "user": {"login": "user1"}, "url": "api/7"}
COMMENTS = [
    {"user": {"login": "agent1"}, "body": ASK, "issue_url": "api/7"},
    {"user": {"login": "triage", "type": "Bot"}, "body": "Overdue.", "issue_url": "api/7"},
    {"user": {"login": "agent1"}, "body": FIX, "issue_url": "api/7"},
]
TIMELINE = [{"event": "labeled"}, *({"event": "commented", **comment} for comment in COMMENTS)]
GH = {
    "number": 7,
    "title": TITLE,
    "body": BODY,
    "author": {"login": "user1"},
    "comments": [
        {"author": {"login": login}, "body": body}
        for login, body in [("agent1", ASK), ("github-actions", "Overdue."), ("agent1", FIX)]
    ],
}
DISCOURSE = {
    "id": 7,
    "title": TITLE,
    "suggested_topics": [{"id": 8, "title": "Another"}],
    "post_stream": {
        "posts": [
            {"username": name, "cooked": f"<p>{text}</p>", "post_type": kind}
            for name, text, kind in [
                ("user1", BODY, 1),
                ("agent1", ASK, 1),
                ("agent1", "Pinned.", 3),
                ("agent1", NOTE, 4),
                ("agent1", FIX, 1),
            ]
        ]
    },
}
ZENDESK = {
    "id": 7,
    "subject": TITLE,
    "description": BODY,
    "comments": [
        {"author_id": author, "body": body, "public": body != NOTE}
        for author, body in [
            ("user1", BODY),
            ("agent1", ASK),
            (-1, "Overdue."),
            ("agent1", NOTE),
            ("agent1", FIX),
        ]
    ],
}
JIRA_CSV = as_csv(
    ["Summary", "Issue key", "Reporter", "Description", "Comment", "Comment", "Comment"],
    [
        TITLE,
        "B-7",
        "user1",
        BODY,
        f"02/Mar/26 9:10 AM;agent1;{ASK}",
        f"02/Mar/26 1:00 PM;agent1;{FIX}",
        "",
    ],
)
JOURNALS = {
    "number": "INC7",
    "caller_id": "user1",
    "short_description": TITLE,
    "description": BODY,
    "work_notes": f"02/03/2026 10:00:00 - agent1 (Work notes)\n{NOTE}\n\n",
    "comments": f"01/04/2026 08:00:00 - agent1 (Additional comments)\n{FIX}\n\n"
    f"02/03/2026 09:30:00 - System (Additional comments)\nOverdue.\n\n"
    f"02/03/2026 09:00:00 - agent1 (Additional comments)\n{ASK}\n\n",
}
ROW = {
    "id": 7,
    "title": TITLE,
    "messages": [
        {"author": author, "text": text, "public": text != NOTE}
        for author, text in [("user1", BODY), ("agent1", ASK), ("agent1", NOTE), ("agent1", FIX)]
    ],
}
EXPORTS = {
    "jira": (JIRA, "B-7", True),
    "jira search": ({"total": 1, "issues": [JIRA]}, "B-7", True),
    "jira csv": (JIRA_CSV, "B-7", False),
    "github": (ISSUE | {"comments": COMMENTS}, "7", False),
    "github timeline": ({"issue": ISSUE | {"comments": 3}, "events": TIMELINE}, "7", False),
    "gh": ([GH], "7", False),
    "discourse": (DISCOURSE, "7", True),
    "zendesk": (ZENDESK, "7", True),
    "zendesk api": (
        {"ticket": ZENDESK | {"comments": None}, "comments": ZENDESK["comments"]},
        "7",
        True,
    ),
    "servicenow": ({"result": [JOURNALS]}, "INC7", True),
    "servicenow csv": (as_csv(JOURNALS, JOURNALS.values()), "INC7", True),
    "rows": (ROW, "7", True),
}


@pytest.fixture
def read_export(read):
    def read_export(export, **options):
        if isinstance(export, str):
            return read(export, **options)
        return read(json.dumps(export, indent=1), "a.json", **options)

    return read_export


@pytest.mark.parametrize(("export", "id", "has_note"), EXPORTS.values(), ids=EXPORTS)
def test_an_export_is_read_as_it_is(read_export, export, id, has_note):
    [thread] = read_export(export)
    note = [("agent1", NOTE, False)] * has_note
    expected = [("user1", OPENING, True), ("agent1", ASK, True), *note, ("agent1", FIX, True)]
    assert [(m.author, m.text, m.public) for m in thread.messages] == expected
    assert all(thread.text[m.start : m.end] == m.text for m in thread.messages)
    assert (thread.id, thread.made_up_id) == (id, False)
    assert NOTE not in repr(read_export(export, public_only=True))


def without_each_field(value):
    """Copies that each lack one field, or have null or a number in it."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            for changed in [None, *without_each_field(item)]:
                yield [*value[:index], changed, *value[index + 1 :]]
    elif isinstance(value, dict):
        for key, item in value.items():
            yield {other: own for other, own in value.items() if other != key}
            yield from (value | {key: changed} for changed in [None, 5, *without_each_field(item)])


@pytest.mark.parametrize("ticket", [JIRA, GH, DISCOURSE, ZENDESK, JOURNALS, ROW])
def test_a_field_that_a_ticket_lacks_is_empty(read_export, ticket):
    tickets = [ticket, *without_each_field(ticket)]
    threads = read_export(tickets)
    assert len(threads) == len(tickets)
    assert all(thread.messages for thread in threads)


@pytest.mark.parametrize("as_folder", [True, False])
def test_the_files_of_an_export_are_read_together(tmp_path, as_folder):
    files = {"1.json": [ISSUE | {"comments": 3}], "2.json": COMMENTS}
    for name, records in files.items():
        (tmp_path / name).write_text(json.dumps(records))
    [thread] = read_reports([tmp_path] if as_folder else sorted(tmp_path.iterdir()))
    assert [m.text for m in thread.messages] == [OPENING, ASK, FIX]


def test_a_folder_may_mix_trackers_and_hold_other_files(tmp_path, notices):
    bare = {"key": "B-8", "fields": {"summary": "Lamp is out"}}
    files = {"a": JIRA, "b": bare, "c": DISCOURSE, "manifest": {"exported": 3}}
    for name, record in files.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(record))
    threads = read_reports([tmp_path])
    assert [(t.id, len(t.messages)) for t in threads] == [("B-7", 4), ("B-8", 1), ("7", 4)]
    assert "'manifest.json'" in notices[0]


def test_a_damaged_file_in_a_folder_is_named(tmp_path):
    (tmp_path / "a.json").write_text('{"key": ')
    with pytest.raises(InputError, match=r"a\.json, line 1"):
        read_reports([tmp_path])


def test_comments_that_are_only_counted_are_missed_aloud(read_export, notices):
    read_export([ISSUE | {"comments": 3}])
    assert "does not hold them" in notices[0]


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"resolution": "Fixed", "status": "Closed"}, "fixed"),
        ({"resolution": "Cannot Reproduce", "status": "Resolved"}, "dismissed"),
        ({"state": "closed", "state_reason": "not_planned"}, "dismissed"),
        ({"close_code": "Not Solved (Too Costly)"}, "dismissed"),
        ({"close_code": "Solved (Permanently)"}, "fixed"),
        ({"status": "solved"}, "closed"),
        ({"state": "In Progress"}, "open"),
        ({"status": "Triaged"}, ""),
    ],
)
def test_statuses(read_export, fields, status):
    assert read_export(ROW | fields)[0].status == status


def test_a_post_keeps_its_quotations_code_and_links(read_export):
    cooked = (
        '<aside class="quote"><div class="title"><div></div>user1:</div>'
        "<blockquote><p>It stops.</p></blockquote></aside>"
        '<p>See <a href="https://example.com/a?b&amp;c">the guide</a>:</p>\n'
        "<pre><code>if a &lt; b:\n    reset()\n</code></pre>"
        '<aside class="onebox"><a href="https://example.com/c">Title</a><p>Teaser</p></aside>'
    )
    [thread] = read_export({"id": 1, "post_stream": {"posts": [{"cooked": cooked}]}})
    assert thread.text == (
        "> It stops.\n\nSee the guide (https://example.com/a?b&c):\n\n"
        "```\nif a < b:\n    reset()\n```\n\nhttps://example.com/c"
    )


def test_tags_within_a_message_are_its_own(read_export):
    text = "Wrap it in <div>a box</div> and add <br> twice."
    assert read_export({"id": 1, "messages": [text]})[0].text == text


def test_a_text_column_through_a_list_makes_messages(read_export):
    row = {
        "id": 1,
        "subject": TITLE,
        "log": [{"who": "a", "says": BODY}, {"who": "b", "says": FIX}],
    }
    [thread] = read_export([row], text_column=["subject", "log.says"], author_column="log.who")
    assert [(m.author, m.text) for m in thread.messages] == [("a", OPENING), ("b", FIX)]


@pytest.mark.parametrize(
    ("export", "column"),
    [
        (JIRA, "fields.description"),
        (ZENDESK, "description"),
        (JOURNALS, "description"),
        (JOURNALS, "work_notes"),
    ],
)
def test_private_notes_are_left_out_of_named_columns_and_metadata(read_export, export, column):
    assert NOTE in repr(read_export(export, text_column=[column]))
    assert NOTE not in repr(read_export(export, text_column=[column], public_only=True))


def test_a_copy_of_a_private_note_is_left_out(read_export):
    assert NOTE not in repr(
        read_export(ROW | {"latest": {"html": f"<p>{NOTE}</p>"}}, public_only=True)
    )


def test_public_only_says_if_it_found_nothing(read_export, notices):
    read_export(JIRA_CSV, public_only=True)
    assert "no message of any thread is marked as private" in "".join(notices)


def test_pages_of_an_api(read_export):
    assert [
        t.id for t in read_export([{"issues": [JIRA]}, {"issues": [JIRA | {"key": "B-8"}]}])
    ] == ["B-7", "B-8"]


@pytest.mark.parametrize(
    "notes",
    [
        f"02.03.2026 10.00.00 - agent1 (Work notes (Internal))\n{NOTE}",
        NOTE,
        {"display_value": NOTE, "value": ""},
    ],
)
def test_work_notes_in_other_shapes(read_export, notes):
    [thread] = read_export([JOURNALS | {"work_notes": notes, "number": {"display_value": "INC7"}}])
    assert (thread.id, [m.text for m in thread.messages if not m.public]) == ("INC7", [NOTE])


def test_rich_text_keeps_steps_tables_and_links(read_export):
    def node(kind, *children):
        return {"type": kind, "content": list(children)}

    link = {"text": "this", "marks": [{"type": "link", "attrs": {"href": "https://example.com"}}]}
    one, two = (node("paragraph", leaf) for leaf in (link, {"attrs": {"timestamp": "86400000"}}))
    steps = node("orderedList", node("listItem", one), node("listItem", two))
    table = node("table", node("tableRow", node("tableCell", two), node("tableCell", two)))
    [thread] = read_export({"id": 1, "messages": [{"text": node("doc", steps, table)}]})
    assert thread.text == "1. this (https://example.com)\n2. 1970-01-02\n\n1970-01-02 | 1970-01-02"


@pytest.mark.parametrize("as_text", [json.dumps, repr])
def test_messages_in_a_cell(read, as_text):
    [thread] = read(as_csv(["id", "messages"], [7, as_text(ROW["messages"])]))
    assert [m.public for m in thread.messages] == [True, True, False, True]


def test_plain_reports_stay_plain(read_export):
    assert not read_export([ROW, {"id": 8, "text": BODY}])[1].messages
    assert not read_export([{"id": 8, "text": BODY, "messages": ["E809"]}])[0].messages
