"""A page's formulas, each once, though typesetters write it several times over."""

import re
from itertools import islice
from urllib.parse import unquote

from textseam.io.documents.scripts import Unreadable, formula
from textseam.io.html import Element, NestingError, classes, names, parse_html

_MATHJAX = names(
    "MathJax MathJax_Preview MathJax_Display MathJax_SVG MathJax_SVG_Display MathJax_CHTML "
    "MJXc-display MathJax_MathML"
)
_TYPESET = _MATHJAX | names("katex katex-display mwe-math-element")
_DISPLAYED = re.compile(r"(?i)display|block")
_MATH_CLASS = re.compile(r"(?i)(?<![a-z])(?:math|(?:la)?tex|equation|formula|eqn)(?![a-z\d])")
_MATH_OWNERS = names("math equation formula displaymath math-display")
_PROSE = re.compile(r"[^\\^_=]*[A-Za-z]{4}[^\\^_=]*")
_TEX_SERVICE = re.compile(
    r"(?:latex(?:\.php)?|\w+tex\.cgi|(?:svg|png|gif)\.image)\?(?:latex=)?([^&]+)"
)
_DELIMITED = re.compile(r"\$\$?(.+?)\$?\$|\\[(\[](.+)\\[)\]]", re.DOTALL)
_LONGEST_NAME = 200
_COPIES = 3  # that MathJax puts before its script


def formula_of(element: Element, unreadable: Unreadable, *, inline: bool) -> str | None:
    """The text for an element that is a formula, and None for any other."""
    if not _is_formula(element):
        return None
    if _MATHJAX.intersection(classes(element)) and _has_script(element):
        return ""
    latex = _latex(element)
    if latex is None:
        return unreadable.mark("formula")
    displayed = not inline and _is_displayed(element)
    return formula(latex, displayed=displayed)


def _is_formula(element: Element) -> bool:
    if element.tag == "img":
        return _is_formula_image(element)
    is_typeset = element.tag == "mjx-container" or not _TYPESET.isdisjoint(classes(element))
    return is_typeset or _is_mathml(element) or _is_script(element)


def _is_mathml(element: Element) -> bool:
    return str(element.tag).rpartition(":")[2] == "math"


def _is_script(element: Element) -> bool:
    return element.tag == "script" and element.get("type", "").startswith("math/")


def _has_script(element: Element) -> bool:
    return any(map(_is_script, islice(element.itersiblings(), _COPIES)))


def _is_formula_image(image: Element) -> bool:
    if _PROSE.fullmatch(image.get("alt", "")[:_LONGEST_NAME]):  # a description, and not TeX
        return False
    return bool(
        _MATH_CLASS.search(image.get("class", ""))
        or any(_MATH_OWNERS.intersection(classes(o)) for o in islice(image.iterancestors(), 2))
        or _TEX_SERVICE.search(image.get("src", ""))
        or _DELIMITED.fullmatch(image.get("alt", "").strip())
    )


def _is_displayed(element: Element) -> bool:
    return bool(_DISPLAYED.search(" ".join([*classes(element), element.get("type", "")]))) or any(
        part.get("display") in ("block", "true") or part.get("mode") == "display"
        for part in element.iter()
    )


def _latex(element: Element) -> str | None:
    from textseam.io.documents.equations import mathml

    try:
        if element.get("type", "").startswith("math/mml"):
            element = parse_html(element.text or "")
        if (math := next(filter(_is_mathml, element.iter()), None)) is not None:
            return mathml.to_latex(math)
    except (mathml.UnreadableError, NestingError):
        return None
    source = next(filter(None, map(_source, element.iter())), None)
    return source and mathml.tidy_tex(source)


def _source(element: Element) -> str:
    """The TeX that a formula was typeset from."""
    if _is_script(element):
        return element.text or ""
    if element.tag != "img":
        return element.get("data-latex", "")
    if not (alt := element.get("alt", "").strip()):
        service = _TEX_SERVICE.search(element.get("src", ""))
        return unquote(service[1]) if service else ""
    delimited = _DELIMITED.fullmatch(alt)
    return (delimited[1] or delimited[2]) if delimited else alt
