"""Mails to threads, by their headers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from textwrap import dedent

from textseam.io.threads.chain import mails_in
from textseam.io.threads.mail import Mail
from textseam.io.threads.records import filled
from textseam.io.threads.thread import Thread, by_people
from textseam.text.document import Message
from textseam.text.mail import REPLY_SUBJECT, unquoted

_PREFIXES = re.compile(rf"^(?:{REPLY_SUBJECT.pattern}\s*|\[[^][]*\]\s*)+", re.IGNORECASE)
_LONGEST_PAUSE = 7 * 24 * 3600  # seconds
_WORD = re.compile(r"\w{3,}")


def mail_threads(mails: Iterable[Mail]) -> Iterator[Thread]:
    """In the order of their first mails."""
    threads: list[list[Mail]] = []
    by_id: dict[str, list[Mail]] = {}
    by_subject: dict[str, list[Mail]] = {}
    for mail in _by_date(mail for mail in mails if not mail.is_automatic):
        thread = _thread_for(mail, by_id, by_subject)
        if thread is None:
            threads.append(thread := [])
        thread.append(mail)
        by_subject[_topic(mail)] = by_id[mail.id] = thread
        for ancestor in mail.references:  # two replies to a mail that is missing
            by_id.setdefault(ancestor, thread)
    return map(_thread, threads)


def _by_date(mails: Iterable[Mail]) -> list[Mail]:
    """Without copies. A mail with no date stays behind the one above it, and a reply behind its
    parent, whatever the senders' clocks said."""
    distinct = {mail.id or index: mail for index, mail in enumerate(mails)}
    moments, latest = {}, 0.0
    for key, mail in distinct.items():
        moments[key] = latest = mail.sent or latest
    for key, mail in sorted(distinct.items(), key=lambda item: len(item[1].references)):
        parents = (moments[id] + 1 for id in mail.references if id in moments)
        moments[key] = max([moments[key], *parents])
    return [distinct[key] for key in sorted(distinct, key=moments.__getitem__)]


def _thread_for(
    mail: Mail, by_id: dict[str, list[Mail]], by_subject: dict[str, list[Mail]]
) -> list[Mail] | None:
    if thread := next(filter(None, map(by_id.get, reversed(mail.references))), None):
        # People start a new topic by replying to an old mail, and giving it another subject.
        own, former = (set(_WORD.findall(_topic(one))) for one in (mail, thread[0]))
        is_new = own and former and own.isdisjoint(former) and not REPLY_SUBJECT.match(mail.subject)
        return None if is_new else thread
    thread = by_subject.get(_topic(mail)) if _topic(mail) else None
    return thread if thread and (_is_reply(mail) or _goes_on(thread, mail)) else None


def _goes_on(thread: list[Mail], mail: Mail) -> bool:
    """A list's archive may drop "Re:". In an inbox, two customers may well choose one subject."""
    gap = (mail.sent or 0) - (thread[-1].sent or 0)
    return mail.subject.startswith("[") and len(thread) > 1 and gap < _LONGEST_PAUSE


def _is_reply(mail: Mail) -> bool:
    return bool(mail.references or REPLY_SUBJECT.match(mail.subject))


def _topic(mail: Mail) -> str:
    return _title(mail).casefold()


def _title(mail: Mail) -> str:
    """The subject without "Re:" and the name of a list."""
    return _PREFIXES.sub("", mail.subject)


def _thread(mails: list[Mail]) -> Thread:
    first, *rest = mails
    replies = by_people(mail.message for mail in rest)
    return Thread(
        id=first.id,
        title=_title(first),
        messages=[*_with_quoted_mails(first), *replies],
        metadata=filled(subject=first.subject, date=first.message.time),
    )


def _with_quoted_mails(mail: Mail) -> list[Message]:
    """Where a thread's first mails are missing, the first that is there may quote them."""
    chain = mails_in(mail.message.text) if _is_reply(mail) else []
    if len(chain) < 2:
        return [mail.message]
    earlier = [replace(one, text=dedent(unquoted(one.text))) for one in chain[:-1]]
    return [*earlier, replace(mail.message, text=chain[-1].text)]
