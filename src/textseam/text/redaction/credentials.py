"""Passwords and keys: by their shape, by their place, or by what they are called."""

import re
from collections.abc import Iterator

from textseam.text.redaction.masks import SECRET, Mask
from textseam.text.redaction.words import FUNCTION_WORDS, STATES, word_set

_LONGEST = 200  # characters of a value that are judged; all of it is masked
_REST = re.compile(r"\S*")
_SHAPED = re.compile(
    r"""(?<![\w-]) (?: (?:AKIA|ASIA)[A-Z0-9]{16}\b | AIza[\w-]{35} | ya29\.[\w-]{20,}+
      | (?:gh[pousr]|github_pat|npm|hf|whsec|shpat|dop_v1|[sr]k_(?:live|test))_
        (?![a-z]{1,15}_[a-z_]{1,60}\b)\w{16,}+
      | (?:glpat|xox[abeprs]|xapp|pypi|sk)-(?=[a-z-]{0,40}[A-Z\d]|[a-z]{20})[\w-]{20,}+
      | SG\.[\w-]{16,}+\.[\w-]{16,}+ | ATATT[\w=-]{20,}+ | eyJ[\w-]{8,}+\.[\w-]{2,}+\.[\w-]*+ )
    | -----BEGIN\ [A-Z\ ]{0,20}PRIVATE\ KEY(?:\ BLOCK)?-----
      (?: (?:[\s>]|\\[rn])*+ (?:(?:Proc-Type|DEK-Info|Version):\ [^\n\\]{1,80}+|[\w+/=]{16,}+) )*+
      (?: (?:[\s>\w+/=.]|\\[rn]){0,80}+ -----END\ [A-Z\ ]{1,40}?----- )?""",
    re.VERBOSE | re.ASCII,
)
_PLACED = re.compile(
    r"""://(?P<url>[^\s/:@]{0,64}+:(?!\d{1,5}[/?\#])[^\s/]{1,128}|[\w-]{20,128})@
    | hooks\.slack\.com/services/(?P<hook>[\w/]{20,}+)
    | [?&](?:sig|x-amz-signature|key|auth|code|session_?id)=
      (?P<signature>(?=[a-z]{0,40}\d)[\w%+/=.-]{16,}+)
    | authorization["']?\ ?[:=]\ ?["']?(?:basic|bearer|token|digest|negotiate|ntlm|apikey)
      \ (?P<header>[\w.~+/=-]++)
    | bearer\ (?P<bearer>(?=[a-z._-]{0,40}\d)[\w.~+/=-]{12,}+)
    | cookie:\ (?P<cookie>[\w.-]{1,64}+=[^\s;"']++(?:;\ ?[\w.-]{1,64}+=[^\s;"']++)*+)
    | curl\ [^\n]{0,200}?(?<=\ )(?:-u|--user)\ ["']?(?P<curl>[^\s:]{1,64}+:[^\s"']++)
    | (?:mysql(?:dump|admin)?\ [^\n]{0,100}?(?<=\ )(?-i:-p)|sshpass\ -p\ ?)(?P<option>\S++)
    | (?<!\S)(?P<used>(?=[a-z][^\s\d]{0,30}\d)\S{6,64}+)
      \ as\ (?:the|my|your|a)\ (?:new\ )?password
    | identified\ by\ '(?P<sql>[^'\n]{1,128}+)'""",
    re.VERBOSE | re.IGNORECASE,
)
# Most texts have none of these, which is far quicker to find out than that a pattern is absent.
_SIGNS_OF_PLACE = word_set("@ = hooks. authorization bearer curl mysql sshpass identified password")
_SIGNS_OF_NAME = word_set(
    """pass pw psk wort woord contraseña senha пароль 密码 パスワード secret cvv cvc key token
    credential authorization otp pin"""
)

# Whatever is assigned to a password is one. A "token" or a "key" is often something else.
_PASSWORD = (
    r"(?:api|access|secret|private|account|licen[cs]e|product|encryption|recovery)[\ _-]?key"
    r"|(?:api|access|auth|refresh|session|bearer)[\ _-]?token|(?<=_)token"
    r"|pass(?:word|wd|phrase|code|wort)|(?<=_)pass|(?<!\w\ )secret"
    r"|(?<![a-z])(?:pwd|pw(?!\ =)|psk|cv[vc])"
    r"|kennwort|wachtwoord|contraseña|senha|mot\ de\ passe|пароль|密码|パスワード"
)
_KEY = r"token|secret|credentials?|authorization|(?<![a-z])(?:pass|otp|pin(?:[\ _]code)?)"
SECRET_NAME = re.compile(rf"(?:{_PASSWORD}|{_KEY})$", re.IGNORECASE)
_NAMED = re.compile(rf"(?:(?P<password>{_PASSWORD})|{_KEY}|(?<![a-z])key)(?![a-z])", re.IGNORECASE)
_ASSIGNED = r"""\d?(?:\\?["']|\*\*)?\]?[\ \t]{0,20}+
    (?:=>|:=|=(?!=)|:(?!:)|：|>(?=[^<\s]{1,128}+</))
    (?:\*\*(?=\ ))? | ["'](?:\ value=|,(?=\ ?["'][^"']{1,200}+["']\)))"""
_SAID = r"""(?:\ (?:for|of|on)(?:\ \S{1,64}+){1,3}?)?
    (?:\ (?:now|still|has\ been|(?:re)?set(?=\ to)|changed(?=\ to)
        |is|was|to|as|(?:will|should)\ be|ist|lautet|est|es|é)\b){1,5}+ :? | [是は为]"""
_LABELLED = r"\ [–-](?=\ ) | \ (?:for\ [^\s:]{1,64}+|\([^()\n]{1,30}+\)):"
_VALUE = re.compile(
    rf"""(?: (?P<assigned>{_ASSIGNED}) | (?P<said>{_SAID}) | {_LABELLED} | (?=[\ \t]) )
    [\ \t]{{0,20}}+ (?P<below>\r?\n\s{{0,20}}+)?
    (?: \\?["“„](?![)\s])(?P<double>[^"“”\n]{{1,200}}?)\\?["“”]
      | ['‘`](?![)\s])(?P<single>[^'’`\n]{{1,200}}+)['’`]
      | (?P<bare>(?:(?![;&][\w\ ]{{1,30}}=|</|,["']|[\u3000-\u9fff，])\S){{1,{_LONGEST}}}+) )""",
    re.VERBOSE | re.IGNORECASE,
)
_STANDS_FOR_ONE = re.compile(
    r"""\$[{(] | \$(?:[A-Z_]+|[a-z_]+)$ | %\w+%$ | %(?:\(\w+\))?s$ | \{\{ | \{\w*\}?$   # a variable
    | <[\w\ -]*>?$ | x{3,}$ | [\W_]+$ | \[[a-z]*\]?$ | \*{7}
    | [A-Za-z_]+(?:\.[A-Za-z_]+)+[(\[] | [A-Za-z_]+\((?:$|["')]) | (?:self|this|os|env|args)\.
    | ~?/[a-z.-]+$ | ~?/[\w.-]+/ | [A-Z]:\\ | \\\\ | https?://""",
    re.VERBOSE,
)
_CODE = re.compile(r"v?\d+(?:\.\d+)+|\d+-?(?:bit|char|digit|day)|\d{4}-\d\d-")
_UNLIKE_A_WORD = re.compile(r"\d|\w[!@#$%^&*+=?]+\w|[a-z][@#$%^&*+=]")
_DESCRIBES = re.compile(r"(?:ed|ing|ly|ble|ive|ent|ant|ory|ary|less|n['’]t)$")
_END_OF_CLAUSE = re.compile(r"[ \t]*(?:[\r\n.,;!)]|$|(?:and|but|please|now|if|so)\b)")
_CHANGE = re.compile(r"(?:set|chang)(?:e|ed|ting|ing)? (?:\w+ ){0,3}$", re.IGNORECASE)
_TROUBLE = re.compile(r"(?:forgot(?:ten)?|wrong|invalid|incorrect|bad|reset|expired) $", re.I)
_TICKET = re.compile(r"[A-Z]{2,}-?\d+$")
_RANDOM = re.compile(r"[\w+/=-]+", re.ASCII)
_WORDS = re.compile(r"(?:[A-Z]?[a-z]{2,15}+|[A-Z]{2,15}+(?![a-z])|[_/-]){2,}+(?<![a-z]{16})")
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-", re.IGNORECASE)
_LITERALS = word_set("true false null none nil undefined yes no")
_OPTION = re.compile(r"(?<!\w)--?[\w-]*$")
_SHORTEST_PASSWORD = 4
_LONGEST_PIN = 8
_SHORTEST_UNANNOUNCED = 6  # of a password with no "is" or colon before it, and of a key with one
_SHORTEST_RANDOM = 20
_CONTEXT = 40  # characters


def credentials(text: str) -> Iterator[Mask]:
    lower = text.lower()
    yield from (Mask(*match.span(), SECRET) for match in _SHAPED.finditer(text))
    if any(sign in lower for sign in _SIGNS_OF_PLACE):
        yield from _placed(text)
    if any(sign in lower for sign in _SIGNS_OF_NAME):
        yield from _named(text)


def _placed(text: str) -> Iterator[Mask]:
    for match in _PLACED.finditer(text):
        if not _STANDS_FOR_ONE.match(match[match.lastgroup or 0]):
            yield Mask(*match.span(match.lastgroup or 0), SECRET)


def _named(text: str) -> Iterator[Mask]:
    position = 0
    while name := _NAMED.search(text, position):
        position = name.end()
        if (value := _VALUE.match(text, position)) and (mask := _named_secret(name, value)):
            position = mask.end
            yield mask


def is_unlike_a_word(value: str) -> bool:
    return len(value) >= _SHORTEST_PASSWORD and bool(_UNLIKE_A_WORD.search(value))


def _named_secret(name: re.Match[str], match: re.Match[str]) -> Mask | None:
    kind = match.lastgroup or ""
    value = match[kind].rstrip(".,;:)\"'}>`") if kind == "bare" else match[kind]
    if not value.strip() or _STANDS_FOR_ONE.match(value):
        return None
    if match["below"] and not _is_alone_below(match, value):
        return None
    is_secret = (
        _is_password(name, match, value) if name["password"] else _is_key(name, match, value)
    )
    if not is_secret:
        return None
    rest = _REST.match(match.string, match.end()) if len(match[kind]) == _LONGEST else None
    return Mask(match.start(kind), rest.end() if rest else match.start(kind) + len(value), SECRET)


def _is_alone_below(match: re.Match[str], value: str) -> bool:
    """As a form has it. More often, what follows an empty field is the next one."""
    is_alone = match.string[match.end() : match.end() + 1] in "\r\n"
    is_field = "=" in value or match[0].endswith(":")
    is_linked = bool(match["assigned"] or match["said"])
    return is_linked and is_alone and is_unlike_a_word(value) and not is_field


def _is_password(name: re.Match[str], match: re.Match[str], value: str) -> bool:
    before = name.string[max(name.start() - _CONTEXT, 0) : name.start()]
    link, word = match["assigned"] or match["said"] or "", value.lower().rstrip("!?")
    is_quoted, is_plain = not match["bare"], word in STATES or word in FUNCTION_WORDS
    end = match.start(match.lastgroup or 0) + len(value)
    ends_clause = is_quoted or bool(_END_OF_CLAUSE.match(match.string, end))
    if match["assigned"] and (is_quoted or link == "="):
        return word not in _LITERALS
    if is_plain or value.startswith("0x"):
        return False
    if match["assigned"]:
        is_prose = _DESCRIBES.search(word) or (value.istitle() and before.endswith(" "))
        return ends_clause or not (word.isalpha() and (is_prose or _TROUBLE.search(before)))
    if not link and _OPTION.search(before):
        return not value.startswith("-")
    if _CODE.match(value):
        return False
    if not link:
        is_long = len(value) >= _SHORTEST_UNANNOUNCED
        return is_long and is_unlike_a_word(value) and not _TICKET.match(value)
    if is_quoted or is_unlike_a_word(value):
        return True
    is_told = link.lower() not in (" to", " as") or bool(_CHANGE.search(before))
    is_word = word.isascii() and word.isalnum() and not _DESCRIBES.search(word)
    return is_told and ends_clause and is_word


def _is_key(name: re.Match[str], match: re.Match[str], value: str) -> bool:
    kind, before = name[0].lower(), name.string[max(name.start() - 2, 0) : name.start()]
    if kind.startswith(("pin", "otp")):
        return value.isdecimal() and _SHORTEST_PASSWORD <= len(value) <= _LONGEST_PIN
    is_linked = bool(match["assigned"] or match["said"] or before == "--")
    is_odd = is_unlike_a_word(value) and " " not in value and not _CODE.match(value)
    if kind == "key" and not before.endswith("_"):
        return is_linked and _is_random(value) and is_odd and not _UUID.match(value)
    return _is_random(value) or (is_linked and is_odd and len(value) >= _SHORTEST_UNANNOUNCED)


def _is_random(value: str) -> bool:
    is_long = len(value) >= _SHORTEST_RANDOM
    return is_long and bool(_RANDOM.fullmatch(value)) and not _WORDS.fullmatch(value)
