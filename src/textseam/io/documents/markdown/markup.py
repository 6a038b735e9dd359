"""Markup that shows no words of its own, and so belongs with a neighbouring block."""

import html
import re

_TAG = r"""<[/A-Za-z](?:[^<>"'{}]|"[^"<]*"|'[^'<]*'|\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\})*+>"""
_COMMENT = r"<!--(?:(?!<!--|-->).)*+-->|\{/\*(?:(?!\{/\*|\*/\}).)*+\*/\}"
_UNSEEN = re.compile(f"{_COMMENT}|{_TAG}", re.DOTALL)
_MODULE_CODE = re.compile(
    r"""import\ (?:[\w\s{},*$]+?\sfrom\ )?["']
    | export\ (?:(?:const|let)\ \w+\ ?=|function\ \w+\(|default\ )""",
    re.VERBOSE,
)
_OPENING = re.compile(r"<[A-Za-z]|import|export")
_CLOSING = re.compile(r"(?:/|</[\w.]+)>\Z")


def without_tags(content: str) -> str:
    return html.unescape(_UNSEEN.sub("", content))


def is_bare(content: str) -> bool:
    """Whether it is only tags, comments, signs, or the imports and exports of MDX."""
    return bool(_MODULE_CODE.match(content)) or not any(map(str.isalnum, without_tags(content)))


def opens(content: str) -> bool:
    """Whether it is bare, and prepares for what follows."""
    return bool(_OPENING.match(content)) and not _CLOSING.search(content) and is_bare(content)
