import random
from email.message import EmailMessage

import pytest

import textseam
from textseam._core.errors import InputError
from textseam.io.reports import read_reports

QUESTION, ANSWER = "The plotter smears every page.", "Replaced the wiper blade."


def mail(id, subject, text, minute=0, parents="", sender="a", **headers):
    message = EmailMessage()
    message["From"], message["Subject"] = f"Desk <{sender}@example.com>", subject
    message["Date"], message["Message-ID"] = f"Mon, 02 Mar 2026 09:{minute:02}:00 +0000", f"<{id}>"
    if parents:
        message["References"] = " ".join(f"<{parent}>" for parent in parents)
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    message.set_content(text)
    return message


def mbox(*mails):
    return b"\n".join(b"From x Mon Mar  2 09:00:00 2026\n" + bytes(one) for one in mails)


def texts(threads):
    return {thread.id: [message.text for message in thread.messages] for thread in threads}


MAILS = [
    mail("a", "[desk] Smears", "One.\nFrom here on it is worse."),
    mail("b", "Re: [desk] Smears", "Two.", 1, "a"),
    mail("c", "Café is closed", "Other.", 2),
    mail("d", "Re: Smears", "Three.", 3, "a?"),  # its parent is missing
    mail("e", "AW: Smears", "Four.", 4),  # its program wrote no references
    mail("f", "Parking", "New topic.", 5, "ab"),  # written as a reply, to save the address
    mail("g", "Away", "I am away.", 6, "a", Auto_Submitted="auto-replied"),
]
THREADS = {
    "a": ["Smears\n\nOne.\nFrom here on it is worse.", "Two.", "Three.", "Four."],
    "c": ["Café is closed\n\nOther."],
    "f": ["Parking\n\nNew topic."],
}


@pytest.mark.parametrize("name", ["a.mbox", "2026-March.txt", "Inbox", "-"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_mails_are_threaded_by_their_headers(read, name, line_end):
    shuffled = random.Random(0).sample(MAILS + MAILS[:2], k=len(MAILS) + 2)
    assert texts(read(mbox(*shuffled).replace(b"\n", line_end), name)) == THREADS


@pytest.mark.parametrize("as_folder", [True, False])
def test_a_thread_runs_through_files(tmp_path, as_folder):
    for number, one in enumerate(reversed(MAILS)):
        (tmp_path / f"{number}.eml").write_bytes(bytes(one))
    assert texts(read_reports([tmp_path] if as_folder else sorted(tmp_path.iterdir()))) == THREADS


def test_one_subject_makes_no_thread(read):
    assert len(read(mbox(mail("a", "Help", "One."), mail("b", "Help", "Two.", 1)), "a.mbox")) == 2


def test_a_reply_follows_its_parent_whatever_the_clock_says(read):
    content = mbox(mail("b", "Re: X", "Two.", 0, "a"), mail("a", "X", "One.", 30))
    assert texts(read(content, "a.mbox")) == {"a": ["X\n\nOne.", "Two."]}


def test_html_mail_with_an_attachment(read):
    message = mail("a", "X", "")
    message.set_content("<p>Café</p><blockquote>old</blockquote>", "html", charset="cp1252")
    message.add_attachment(b"\x00\x01", "image", "png")
    assert read(bytes(message), "a.eml")[0].text == "X\n\nCafé\n\n> old"


def test_a_mail_forwarded_as_an_attachment(read):
    message = mail("a", "X", "See attached.")
    message.add_attachment(mail("b", "Y", QUESTION))
    assert read(bytes(message), "a.eml")[0].text.rstrip().endswith(QUESTION)


def test_a_wrong_charset_and_broken_headers(read):
    content = (
        b"From: @@ <\nMessage-ID: <\nDate: soon\nSubject: =?x?q?X?=\n"
        b"Content-Type: text/plain; charset=unknown-8bit\n\nCaf\xc3\xa9 closed."
    )
    assert read(content, "a.eml")[0].text.endswith("Café closed.")


def test_a_lone_reply_brings_the_mail_that_it_quotes(read):
    text = f"{ANSWER}\n\nOn 2 Mar 2026, b@example.com wrote:\n> {QUESTION}"
    [split] = textseam.split(read(bytes(mail("b", "Re: Smears", text)), "a.eml"))
    assert (QUESTION in split.problem, split.fix_text) == (True, ANSWER)


def test_what_is_no_mail_is_refused(read):
    with pytest.raises(InputError, match="does not start with a mail's headers"):
        read("Just a note.", "a.eml")


def header(sender, hour, subject):
    date = f"Sent: 2 March 2026 {hour}:00\n" if hour else ""
    return f"From: {sender}@example.com\n{date}To: x@example.com\nSubject: {subject}\n\n"


CITED = "On Mon, Mar 2, 2026 at 9:00 AM Drawing Office\n<a@example.com> wrote:\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        f"{header('a', 9, 'Smears')}{QUESTION}\n\n{header('b', 10, 'RE: Smears')}{ANSWER}",
        f"{header('b', 10, 'RE: Smears')}{ANSWER}\n\n{header('a', 9, 'Smears')}{QUESTION}",
        f"{header('b', 0, 'RE: Smears')}{ANSWER}\n\n{header('a', 0, 'Smears')}{QUESTION}",
        f"{header('a', 0, 'Smears')}{QUESTION}\n{header('b', 0, 'RE: Smears')}{ANSWER}",
        f"{ANSWER}\nRegards,\nDesk\n\n-----Original Message-----\n{header('a', 9, 'X')}{QUESTION}",
        f"{ANSWER}\n\nVon: a@example.com\nGesendet: Montag, 2. März 2026\nBetreff: X\n\n{QUESTION}",
        f"{ANSWER}\n\n{CITED}> {QUESTION}",
        f"{CITED}> {QUESTION}\n\n{ANSWER}",
        f"Thanks, that worked!\n\nOn 3 Mar 2026, b@example.com wrote:\n> {ANSWER}\n>\n"
        f"> On 2 Mar 2026, a@example.com wrote:\n>> {QUESTION}",
        f"{header('a', 9, 'X')}{QUESTION}\n\n{header('b', 10, 'RE: X')}{ANSWER}"
        f"\n\n{CITED}> {QUESTION}",
    ],
)
def test_a_chain_in_a_text_is_its_mails_whichever_comes_first(text, line_end):
    text = text.replace("\n", line_end)
    [split] = textseam.split(text)
    assert split.text == text
    assert (split.messages[0].author, split.fix_text) == ("a@example.com", ANSWER)
    assert QUESTION in split.problem
    assert ANSWER not in split.problem


def test_one_mail_with_its_header_has_no_fix():
    [split] = textseam.split(f"{header('a', 9, 'Smears')}{QUESTION} I cleaned the heads.")
    assert (split.fix, split.flags) == ((), ("no_solution",))


@pytest.mark.parametrize(
    "line",
    [
        "From: the depot\nTo: the yard\nDate: Monday",
        "From: 09:00\nDate: Monday",
        "On Monday the tool wrote:",
    ],
)
def test_what_only_looks_like_mail(line):
    assert textseam.split(f"{QUESTION}\n{line}\n{ANSWER}")[0].messages == ()
