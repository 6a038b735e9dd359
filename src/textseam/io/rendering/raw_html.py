"""HTML within Markdown. Tags that only give text a shape are rebuilt; no attribute is copied."""

import re
from collections.abc import Callable, Container
from html import unescape

from textseam.io.html import COMMON_BLOCKS, HEADINGS, names
from textseam.io.rendering.shapes import link, picture
from textseam.io.rendering.tree import Builder
from textseam.io.rendering.writer import escaped

_INLINE = names("a b strong i em code kbd samp var sub sup s del ins u small q cite")
_BLOCKS = names("p pre blockquote ul ol li dl dt dd table caption thead tbody tfoot tr th td")
_TITLES = HEADINGS | names("summary")
_HIDDEN = names("script style template")
_OTHERS = COMMON_BLOCKS | names(
    "span font abbr mark tt big details picture source video audio iframe object embed svg path "
    "col colgroup aside nav wbr link meta input button form label"
)
_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z)
    | <(?P<closes>/?)(?P<name>[a-zA-Z][\w.:-]*+)(?P<attributes>(?:[^<>"']|"[^"]*"|'[^']*')*+)>
    | (?P<entity>&\#?\w{1,32};) | (?P<text>[^<&\n]+|.)""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_NAMING = "caption", "title", "label"  # what components, such as tabs, show of themselves


class RawHtml:
    def __init__(self, tree: Builder, anchors: Container[str]) -> None:
        self._tree, self._anchors = tree, anchors
        self._depths: dict[str, list[int]] = {}  # by name, at which its open tags stand
        self.is_hiding = False

    def feed(
        self,
        source: str,
        move_past: Callable[[str], tuple[int, int]],
        show: Callable[[str], None],
        *,
        is_inline: bool,
    ) -> None:
        for token in _TOKEN.finditer(source):
            name = (token["name"] or "").lower()
            if name in _HIDDEN:
                self.is_hiding = not token["closes"]
            if self.is_hiding or name in _HIDDEN or token[0].startswith("<!--"):
                move_past(token[0])
            elif token["entity"] or token[0] == "\n":
                self._tree.add(*move_past(token[0]), escaped(unescape(token[0])))
            elif token["text"] or _is_placeholder(token, is_inline):
                show(token[0])
            elif token["closes"]:
                move_past(token[0])
                self._close(name)
            else:
                self._open(name, _attributes(token["attributes"]), move_past(token[0]), is_inline)

    def _open(self, name: str, given: dict[str, str], span: tuple[int, int], inline: bool) -> None:
        tree, depth = self._tree, self._tree.depth
        if name in ("img", "br", "hr"):
            tree.add(*span, picture(given.get("alt", "")) if name == "img" else f"<{name}>")
        elif name in _INLINE or (name in _BLOCKS and not inline):
            if name == "table":
                tree.open("div", {"class": "scrolling"})
            tree.open(name, self._kept(name, given))
        elif name in _TITLES and not inline:
            tree.open("p", {"class": "title"})
        elif name in COMMON_BLOCKS or name in _BLOCKS:
            tree.add(*span, " ") if inline else tree.open("div")
        elif name not in _OTHERS and (title := next(filter(None, map(given.get, _NAMING)), "")):
            tree.add(*span, f'<span class="caption">{escaped(title)}</span>')
        if tree.depth > depth:
            self._depths.setdefault(name, []).append(depth)

    def _close(self, name: str) -> None:
        if self._depths.get(name):
            self._tree.close_to(self._depths[name].pop())

    def _kept(self, name: str, given: dict[str, str]) -> dict[str, str]:
        if name == "a":
            return link(given.get("href", ""), self._anchors)
        spans = {key: given.get(key, "") for key in ("rowspan", "colspan")}
        return {key: count for key, count in spans.items() if count.isdecimal()}


def _is_placeholder(token: re.Match[str], is_inline: bool) -> bool:
    """As in "Vec<T>" or "copy <file>": no element that we know, amid a sentence."""
    name = token["name"]
    is_known = name in _INLINE | _BLOCKS | _TITLES | _OTHERS or name.lower() in ("br", "img")
    return is_inline and not is_known and not token["closes"] and "=" not in token["attributes"]


def _attributes(text: str) -> dict[str, str]:
    return {name.lower(): unescape("".join(values)) for name, *values in _ATTRIBUTE.findall(text)}
