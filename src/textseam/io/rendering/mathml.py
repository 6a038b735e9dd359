"""The converter's tree as the MathML that browsers know, with only harmless tags and attributes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from html import unescape
from xml.etree.ElementTree import Element

from textseam.io.html import names
from textseam.io.rendering.writer import escaped

_TOKENS = names("mi mn mo mtext")
_ROWS = names("math mrow mstyle mtd msqrt mpadded mphantom menclose")
_TAGS = (
    _TOKENS
    | _ROWS
    | names("mspace mfrac mroot msub msup msubsup munder mover munderover mtable mtr")
)
_ATTRIBUTES = names(
    "display displaystyle scriptlevel stretchy fence form accent accentunder largeop movablelimits "
    "minsize maxsize lspace rspace width height depth linethickness columnalign notation"
)
_PLAIN_VALUE = re.compile(r"[\w .+-]{1,40}")
_ENTITY = re.compile(r"&#x[0-9A-Fa-f]{1,6};")
_MACRO = re.compile(r"\\[a-zA-Z]+\*?")
# Unicode had some letters before it had whole alphabets, and names them otherwise.
_OLDER_NAMES = {"FRAKTUR": "BLACK-LETTER"}
_OPEN, _NEXT, _CLOSE = (f'<mo class="faint" stretchy="false">{sign}</mo>' for sign in "(,)")


def mathml(element: Element, variant: str = "") -> str:
    variant = element.get("mathvariant", variant)
    if element.tag in _TOKENS and not len(element):
        return _token(element, variant)
    tag = element.tag if element.tag in _TAGS - _TOKENS else "mrow"
    if tag not in _ROWS:
        inner = "".join(mathml(child, variant) for child in element)
    elif any(_ends_row(child) or _ends_cell(child) for child in element):
        inner = _table(element, variant)
    else:
        inner = "".join(_row(list(element), variant))
    own = _token(element, variant) if element.text else ""
    return f"<{tag}{_attributes(element)}>{own}{inner}</{tag}>"


def _attributes(element: Element) -> str:
    return "".join(
        f' {name}="{value}"'
        for name, value in element.items()
        if name in _ATTRIBUTES and _PLAIN_VALUE.fullmatch(value)
    )


def _token(element: Element, variant: str) -> str:
    written = element.text or ""
    text = _ENTITY.sub(lambda entity: unescape(entity[0]), written)
    tag, attributes = element.tag if element.tag in _TOKENS else "mtext", _attributes(element)
    if _is_unknown(element):
        return f'<mi class="macro" mathvariant="normal">{text[1:]}</mi>'
    if tag == "mi" and text == ":":
        tag, attributes = "mo", ' lspace="0.2em" rspace="0.2em"'
    elif text in ("′", "″", "‴"):
        attributes += ' class="prime"'
    elif tag == "mi" and len(text) > 1 and text.isalpha():
        attributes += ' class="name"'
    # The converter spells an upright letter as an entity.
    elif tag == "mi" and (variant == "normal" or (text != written and text.isascii())):
        attributes += ' mathvariant="normal"'
    if variant and tag != "mo":
        text = "".join(_styled(character, variant) for character in text)
    return f"<{tag}{attributes}>{escaped(text)}</{tag}>"


def _styled(character: str, variant: str) -> str:
    """Browsers ignore `mathvariant`, and want Unicode's mathematical alphabets."""
    letter = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(character, ""))
    style = variant.upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    for name in (f"MATHEMATICAL {style} {letter}", f"{_OLDER_NAMES.get(style, style)} {letter}"):
        try:
            return unicodedata.lookup(name)
        except KeyError:
            continue
    return character


def _is_unknown(element: Element) -> bool:
    return element.tag == "mi" and bool(_MACRO.fullmatch(element.text or ""))


def _row(children: Sequence[Element], variant: str) -> Iterator[str]:
    """An unknown macro reads as a function of its arguments, so that their grouping shows."""
    index = 0
    while index < len(children):
        if index and _is_sign(children[index - 1], children[index]):
            children[index].set("form", "prefix")
        yield mathml(children[index], variant)
        first = index = index + 1
        if _is_unknown(children[first - 1]):
            while index < len(children) and children[index].tag == "mrow":
                index += 1
        if arguments := [mathml(child, variant) for child in children[first:index]]:
            yield f"<mrow>{_OPEN}{_NEXT.join(arguments)}{_CLOSE}</mrow>"


def _is_sign(before: Element, element: Element) -> bool:
    """As in "(−2)" or "x = −2", where a browser would leave room as for a subtraction."""
    previous, own = (unescape(one.text or " ") for one in (before, element))
    return element.tag == before.tag == "mo" and own in "+−±" and previous in "([{,=<>≤≥"


def _ends_row(element: Element) -> bool:
    return element.get("linebreak") == "newline"


def _ends_cell(element: Element) -> bool:
    return element.tag == "mi" and element.text == "&"


def _table(element: Element, variant: str) -> str:
    """The rows and columns of an environment that the converter doesn't know."""
    rows: list[list[list[Element]]] = [[[]]]
    for child in element:
        if _ends_row(child):
            rows.append([[]])
        elif _ends_cell(child):
            rows[-1].append([])
        else:
            rows[-1][-1].append(child)
    lines = ("".join(f"<mtd>{''.join(_row(cell, variant))}</mtd>" for cell in row) for row in rows)
    return f'<mtable displaystyle="true"><mtr>{"</mtr><mtr>".join(lines)}</mtr></mtable>'
