"""Greetings, signatures, footers and quoted replies: they stay in a report, but have no say."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from textseam.splitting.corpus import Break
from textseam.text.document import Span


class Aside(Enum):
    OPENING = auto()  # belongs with what follows it
    CLOSING = auto()  # belongs with what it follows
    SIGNATURE = auto()  # closes a whole message


_LONGEST_COURTESY = 80  # characters
_NAME_WORDS = 7
_NAME_BLOCK_LINES = 8
_AUTHOR_WORDS = re.compile(r"[^\W_]+")

_GREETING = re.compile(
    r"""(?i:hi|hello|hey|hiya|dear|greetings|good\ (?:morning|afternoon|evening|day)
      | hallo|guten\ (?:tag|morgen)|sehr\ geehrte[r]?|liebe[r]?|bonjour|hola|buen[oa]s\ \w+
      | olá|ciao|buongiorno|beste)
    (?: (?:\ (?:[\w.'/@-]+|\[~[^]]+\])){0,4}[,:]                              # Hi IT team,
      | ,?(?:\ (?:[A-Z@][\w.'-]*|all|team|there|everyone|guys|folks|support)){0,3}[\s.!]* )
    | (?:@[\w-]+|\[~[^]]+\])[,:]?
    """,
    re.VERBOSE,
)
_MENTION = r"(?:\[~[^]\n]{1,80}\]|@[\w-]{1,40})"
_SALUTATION = re.compile(
    rf"""(?: (?i:hi|hello|hey|dear)\b,?
        (?:\ (?:[A-Z][^\s,]*|{_MENTION}|all|there|guys)){{0,2}}\ ?[,!:–-]\s+
    | {_MENTION}(?:\s*[,:–-]\s*|\s+(?![a-z])) ){{1,4}}(?=[\w"'`])""",
    re.VERBOSE,
)
_SIGN_OFF = re.compile(
    r"""(?: (?i:(?:many\ )?(?:thanks|thank\ (?:you|u)|thx|cheers)
                (?:\ (?:again|a\ lot|(?:very|so)\ much|in\ advance|all|everyone|guys|team
                      |for\ (?:your|any|the)\ (?:help|time)))*
                (?:\ (?:and|&)\ (?:\w+\ )?regards)?
          | (?:with\ )?(?:(?:best|kind|kindest|warm)\ )?regards | best(?:\ wishes)? | all\ the\ best
          | (?:yours\ )?(?:sincerely|faithfully) | rgds | br | tia
          | mit\ freundlichen\ grü(?:ß|ss)en | (?:viele|beste)\ grü(?:ß|ss)e | danke
          | (?:bien\ )?cordialement | merci | (?:un\ )?saludos? | gracias | atenciosamente
          | cordiali\ saluti | grazie | met\ vriendelijke\ groet(?:en)?)
        (?:,(?:\ [A-Z][\w.'-]*){1,3})?[\s,.!]*
      | -- | (?i:sent\ from\ my\ .*)
    )""",
    re.VERBOSE,
)
_CONTACT = re.compile(
    r"(?:\w+\.?:? )?(?:\+?[\d(][\d ()./-]{6,}|\S+@\S+|(?:www\.|https?://)\S+)(?: ?[|,].*)?"
)
_NAME = re.compile(
    r"(?![A-Z][a-z]+ed [a-z]|[A-Z][a-z]{4,}ed )"  # "Replaced roller" is a note, not a name
    r"[^\W\d_a-z][^.?!:]*(?:\b(?:[A-Z]|Inc|Ltd|Co)\.[^.?!:]*)*"
)
_FOOTER = re.compile(
    r"""confidentiality\ notice | disclaimer: | this\ (?:e-?mail|message)\b.{0,80}\bconfidential
    | \[\[alternative\ html | -{3,}\ next\ part | (?:_{10,}\s+)?\S+\ mailing\ list$ | _{40,}$
    | you\ (?:are\ )?receiv\w+\ this\ (?:\w+\ )?because | to\ unsubscribe
    | reply\ to\ this\ email\ directly | \#\#-\ please\ type""",
    re.VERBOSE | re.IGNORECASE,
)
_ATTRIBUTION = re.compile(r"(?:On|Am|Le|El|Op|Il|Em) .{0,200}\d.{0,200}(?:wrote|schrieb|écrit|escri"
                          r"bió|schreef|scritto|escreveu)[^:]{0,80}:")  # fmt: skip
_EARLIER_MAIL = re.compile(r"-{2,} ?(?:original message|ursprüngliche nachricht)", re.I)
_MAIL_HEADER = re.compile(r"(?:Sent|Date|To): ")
_ANY_START = re.compile(
    "|".join(
        [rf"(?:{pattern.pattern})$" for pattern in (_GREETING, _SIGN_OFF)]
        + [r"> | From: | -- | (?:On|Am|Le|El|Op|Il|Em)\ .*:$", f"(?i:{_FOOTER.pattern})"]
    ),
    re.VERBOSE,
)


def find_asides(sentences: Sequence[str], breaks: Sequence[int]) -> dict[int, Aside]:
    """The sentences that are asides, by index."""
    asides: dict[int, Aside] = {}
    for start, sentence in enumerate(sentences):
        if start not in asides and _ANY_START.match(sentence):
            kind, end = _aside_at(start, sentences, breaks)
            asides |= dict.fromkeys(range(start, end), kind)
            if (
                end > start
                and kind is Aside.CLOSING
                and _is_bare_name(start - 1, sentences, breaks)
            ):
                asides.setdefault(start - 1, Aside.CLOSING)
    return dict.fromkeys(_names_around_reply(asides, sentences, breaks), Aside.SIGNATURE) | asides


def greeting_end(text: str, sentence: Span) -> int:
    """Where a sentence goes on after its "Hi there,"; its start if it has no greeting."""
    greeting = _SALUTATION.match(text, *sentence)
    return greeting.end() if greeting else sentence.start


def is_sign_off(sentence: str) -> bool:
    return len(sentence) <= _LONGEST_COURTESY and _SIGN_OFF.fullmatch(sentence) is not None


def name_block_start(sentences: Sequence[str], breaks: Sequence[int], author: str = "") -> int:
    """Where a signature starts that has no sign-off, only a name; the end if there is none."""
    for start in range(max(1, len(sentences) - _NAME_BLOCK_LINES), len(sentences)):
        words, rest = sentences[start].lstrip("-–—~/^ ").split(), sentences[start + 1 :]
        if (
            breaks[start] < Break.LINE
            or sentences[start - 1].endswith(":")
            or not 0 < len(words) < 3
        ):
            continue
        first = words[0].rstrip(".").casefold()
        if len(first) > 1 and first in _AUTHOR_WORDS.findall(author.casefold().partition("@")[0]):
            if all(len(line) <= _LONGEST_COURTESY for line in rest):
                return start
        elif all(word.istitle() and word.isalpha() for word in words):
            is_apart = breaks[start] >= Break.PARAGRAPH or (
                not rest and sentences[start - 1][-1:] in ".?!"
            )
            if is_apart and _NAME.fullmatch(" ".join(words)) and all(map(_is_contact, rest)):
                return start
    return len(sentences)


def _names_around_reply(
    asides: dict[int, Aside], sentences: Sequence[str], breaks: Sequence[int]
) -> list[int]:
    """In a pasted exchange of mails, each of the last two may be signed with a bare name."""
    greetings = [index for index, kind in asides.items() if kind is Aside.OPENING]
    if len(greetings) < 2:
        return []
    return [
        end - 1
        for start, end in pairwise([*greetings[-2:], len(sentences)])
        if end - start > 2
        and breaks[end - 1] == Break.PARAGRAPH
        and not sentences[end - 2].endswith(":")
        and _is_bare_name(end - 1, sentences, breaks)
    ]


def _is_contact(line: str) -> bool:
    return len(line) <= _LONGEST_COURTESY and bool(_CONTACT.fullmatch(line) or " | " in line)


def _aside_at(start: int, sentences: Sequence[str], breaks: Sequence[int]) -> tuple[Aside, int]:
    """The kind of aside that starts here, and its end, which is `start` if there is none."""
    sentence = sentences[start]
    if len(sentence) <= _LONGEST_COURTESY and _GREETING.fullmatch(sentence):
        return Aside.OPENING, start + 1
    if is_sign_off(sentence):
        return Aside.SIGNATURE, _signature_end(start, sentences, breaks)
    if _FOOTER.match(sentence) and breaks[start] >= Break.LINE:
        return Aside.CLOSING, _next_break(start, breaks, Break.PARAGRAPH)
    # A reply that opens with a quote answers it; one that ends with a quote only carries it along.
    kind = Aside.OPENING if breaks[start] == Break.MESSAGE else Aside.CLOSING
    return kind, _quote_end(start, sentences, breaks)


def _signature_end(start: int, sentences: Sequence[str], breaks: Sequence[int]) -> int:
    end = start + 1
    while end < len(sentences) and _is_signature_line(sentences[end]):
        awaits_name = end == start + 1 and sentences[start].endswith(",")
        if breaks[end] == Break.MESSAGE or (breaks[end] != Break.LINE and not awaits_name):
            break
        end += 1
    return end


def _is_bare_name(index: int, sentences: Sequence[str], breaks: Sequence[int]) -> bool:
    """A short line of its own, which before a quotation is a signature without a sign-off."""
    is_own_line = index > 0 and Break.LINE <= breaks[index] < Break.MESSAGE
    return is_own_line and sentences[index].count(" ") < 2 and _is_signature_line(sentences[index])


def _is_signature_line(line: str) -> bool:
    if len(line) > _LONGEST_COURTESY or _GREETING.fullmatch(line):
        return False
    return bool(
        _CONTACT.fullmatch(line) or (_NAME.fullmatch(line) and line.count(" ") < _NAME_WORDS)
    )


def _quote_end(start: int, sentences: Sequence[str], breaks: Sequence[int]) -> int:
    sentence = sentences[start]
    after = sentences[start + 1] if start + 1 < len(sentences) else ""
    if sentence.startswith(">") and breaks[start] >= Break.LINE:
        return _next_break(start, breaks, Break.LINE)
    is_attribution = _ATTRIBUTION.fullmatch(sentence)
    if is_attribution and after.startswith(">"):
        return start + 1
    is_header = sentence.startswith("From: ") and _MAIL_HEADER.match(after)
    # A whole earlier mail has no marks and runs to the end, unless it is the report itself.
    opens_comment = start == 0 or breaks[start] == Break.MESSAGE
    if (is_attribution or is_header or _EARLIER_MAIL.match(sentence)) and not opens_comment:
        return _next_break(start, breaks, Break.MESSAGE)
    return start


def _next_break(start: int, breaks: Sequence[int], at_least: Break) -> int:
    later = range(start + 1, len(breaks))
    return next((index for index in later if breaks[index] >= at_least), len(breaks))
