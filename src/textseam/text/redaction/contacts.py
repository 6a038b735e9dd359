"""Mail addresses, logins in paths, telephone numbers and card numbers."""

import re
from collections.abc import Iterator

from textseam.text.redaction.masks import CARD, EMAIL, PHONE, USER, Mask
from textseam.text.redaction.words import BEFORE_A_SITE, FUNCTION_WORDS, ROLES, word_set

_UNSPACED = r"\u3040-\u9fff\uac00-\ud7af"  # scripts that put no space before an address
_LETTER = rf"[^\W{_UNSPACED}]"
_LOCAL = rf"(?:{_LETTER}|[.+%-]|(?<=\w)'(?=\w))"
_LABEL = rf"(?:{_LETTER}|-){{1,63}}+"
_DOT = r"(?:\.|\ ?[\[(]dot[\])]\ ?|\ dot\ )"
_USUAL_ENDINGS = word_set(
    """com org net edu gov mil info io eu uk de fr es it nl be ch at se no dk fi pl cz pt ru ca us
    au nz jp cn in br za ie il mx kr example"""
)
_AT = re.compile(r"[@＠]|%40|[\[({](?:at|AT)[\])}]| (?:at|AT) ")
_DOMAIN = re.compile(
    rf"\ ?(?P<host>(?:{_LABEL}{_DOT}){{1,8}})(?P<ending>[^\W\d_{_UNSPACED}]{{2,24}}+)",
    re.IGNORECASE,
)
_LOCAL_PART = re.compile(rf"(?P<local>{_LETTER}(?:{_LOCAL}|\ dot\ )*+)\ ?\Z")
_LONGEST_LOCAL_PART = 65
_REST_OF_LINK = re.compile(r"[\w/(-]|[.:]\w")
_FILE_ENDINGS = word_set("png jpg jpeg gif svg webp js css json html xml txt log service socket")
_ARTICLE = re.compile(r"\b(?:an?|the|our) (?:\w+ ){0,2}$", re.IGNORECASE)
_MAILING = re.compile(r"mail|writ|contact|address|\bto $", re.IGNORECASE)
_HOME = re.compile(r"(?:(?<![\w.])/home/|/Users/|:\\+Users\\+)(\w[\w.-]{0,63}+)(?=[/\\])")
_SHARED_HOMES = ROLES | word_set("public shared default")

_GAP = r"[\ \u00a0.\-‐‑–]"
_DIGITS = re.compile(rf"\d(?:(?:{_GAP}|[()/]){{0,3}}+\d){{6,}}+")  # where the slower patterns look
_NOT_AFTER = rf"(?<!{_LETTER})(?:(?<=-\d{{4}}[/,])|(?<![+#=$/\\])(?<!\d[,:]))(?<!\w[.-])"
_NOT_BEFORE = rf"(?!{_LETTER}|[.:-]\d|[,/](?!\d{{3}}-)\d|-\w)"
_EXTENSION = r"(?:\ ?(?:x|ext\.?)\ ?\d{1,5})?"
_PLAINLY_A_PHONE = re.compile(
    rf"""(?:{_NOT_AFTER}|(?<==)(?=\+))
    (?: \+(?!\d{{1,3}}\.\d{{4,8}}\b)[1-9] (?:{_GAP}?(?:\(\d{{1,4}}\){_GAP}?)?\d){{7,14}}
      | (?:1{_GAP})? \([2-9]\d\d\){_GAP}? \d{{3}}{_GAP}\d{{4}}
      | (?:1{_GAP})? \d{{3}}(?P<gap>[.-]) \d{{3}}(?P=gap)\d{{4}}
      | (?<!\d\ ) (?: 00[1-9]\d{{0,2}}(?:\ [1-9]\d{{0,3}})(?:\ \d{{3,8}}){{1,2}}
          | [2-9]\d\d\ [2-9]\d\d[\ -]\d{{4}}
          | (?:\(0[1-9]\d{{0,3}}\)\ ?|0[1-9]\d{{0,3}}[\ -]) \d{{3,4}}[\ -]\d{{3,4}}
          | (?:\(0[1-9]\d{{1,3}}\)\ ?|0[1-9]\d{{1,3}}[\ /]) \d{{6,8}}
          | 0[1-9](?P<pairs>[\ .])\d\d(?:(?P=pairs)\d\d){{3}} ) (?!\ \d)
    ) {_EXTENSION} {_NOT_BEFORE}""",
    re.VERBOSE,
)
_CALLED_A_PHONE = re.compile(
    rf"""(?:(?<![a-z])(?:(?:tele|cell)?phone[ds]?|tel|mobile|mob|cell|fax|call(?:ed|ing|back)?|ring
        |dial|whatsapp|sms|contact|(?:text|reach)\ (?:me|us|him|her|them)|my\ number
        |telefon\w{{0,6}}|tél(?:éphone)?|teléfono|handy|телефон|тел)(?![a-z])|电话|手机|電話(?:番号)?)
    (?:[\s.:：=\#"'_,-]{{1,4}}+
      |(?:me|us|him|her|them|back|on|at|is|to|no|nr|number|directly)\b){{0,10}}+
    (?P<number>(?:\(\+?\d{{1,4}}\){_GAP}?|\+)?\d(?:{_GAP}?\d){{6,14}}{_EXTENSION}){_NOT_BEFORE}""",
    re.VERBOSE | re.IGNORECASE,
)
_DATE_OR_VERSION = re.compile(
    r"(?:19|20)\d\d[.-]\d\d[.-]\d\d\b|\d\d[.-]\d\d[.-](?:19|20)\d\d\b|\d{1,3}(?:\.\d{1,3}){3}$"
    r"|\d+\.\d\.|\d+\.\d+$|000"
)

_CARD = re.compile(
    rf"""(?<!{_LETTER})(?<!\d[.-])(?<![\da-f]{{4}}-)
    (?=(?P<number>\d{{15,19}}|\d{{4}}(?P<gap>[\ \u00a0.-])
        (?:\d{{4}}(?P=gap)\d{{4}}(?P=gap)\d{{4}}|\d{{6}}(?P=gap)\d{{4,5}}))(?!{_LETTER}|[.-]\d))""",
    re.VERBOSE,
)
_ISSUED = re.compile(r"(?:4\d|5[0-8]|2[2-7]|35)\d{14}|6\d{15,18}|3[47]\d{13}|3[068]\d{12}")
_CONTEXT = 20  # characters


def addresses(text: str) -> Iterator[Mask]:
    for at in _AT.finditer(text):
        if not (domain := _DOMAIN.match(text, at.end())):
            continue
        local = _LOCAL_PART.search(text, max(at.start() - _LONGEST_LOCAL_PART, 0), at.start())
        if local and _is_address(local, domain):
            yield Mask(local.start(), domain.end(), EMAIL)


def _is_address(local: re.Match[str], domain: re.Match[str]) -> bool:
    """Neither icon@2x.png nor git@example.org is one."""
    text, ending = local.string, domain["ending"].lower()
    at = text[local.end("local") : domain.start("host")].lower()
    if " " not in at or at.strip()[0] in "[({":
        return ending not in _FILE_ENDINGS and local["local"] != "git"
    is_site = domain["host"].lower().startswith("www") or _REST_OF_LINK.match(text, domain.end())
    if at not in (" at ", " @ ") or is_site or ending not in _USUAL_ENDINGS:
        return False
    is_all_spelt = "dot" in re.split(r"\W", domain["host"].lower())
    before = text[max(local.start() - 2 * _CONTEXT, 0) : local.start()]
    is_marked = before.endswith(("<", "From: "))
    return is_all_spelt or is_marked or not _is_prose(local["local"].lower(), before)


def _is_prose(word: str, before: str) -> bool:
    """As in "look at example.org" and "an endless loop at example.org"."""
    if len(word) < 2 or not word.isalpha():
        return word.isdecimal()
    is_ordinary = word in BEFORE_A_SITE or word in FUNCTION_WORDS or word.endswith(("ed", "ing"))
    return is_ordinary or bool(_ARTICLE.search(before) and not _MAILING.search(before))


def home_folders(text: str) -> Iterator[Mask]:
    """A pasted path gives away a login."""
    homes = (home for home in _HOME.finditer(text) if home[1].lower() not in _SHARED_HOMES)
    return (Mask(*home.span(1), USER) for home in homes)


def numbers(text: str) -> Iterator[Mask]:
    """Cards, and telephone numbers that are written as no other number is, or are called so."""
    for run in _DIGITS.finditer(text):
        start, end = run.start(), run.end() + _CONTEXT
        yield from _cards(text, start, end)
        for match in _PLAINLY_A_PHONE.finditer(text, max(start - len("(+"), 0), end):
            if match.start() < run.end():
                yield Mask(*match.span(), PHONE)
        called = _CALLED_A_PHONE.finditer(text, max(start - 3 * _CONTEXT, 0), end)
        for match in called:
            if match.start("number") < run.end() and not _DATE_OR_VERSION.match(match["number"]):
                yield Mask(*match.span("number"), PHONE)


def _cards(text: str, start: int, end: int) -> Iterator[Mask]:
    for match in _CARD.finditer(text, start, end):
        digits = "".join(filter(str.isdecimal, match["number"]))
        is_whole = match.end("number") < end
        if is_whole and _ISSUED.fullmatch(digits) and _passes_luhn(digits):
            yield Mask(*match.span("number"), CARD)


def _passes_luhn(digits: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(value, 10)) for value in weighted) % 10 == 0
