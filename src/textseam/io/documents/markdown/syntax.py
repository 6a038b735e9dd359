"""The block parser: CommonMark, with tables, $$ formulas and the components of MDX."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block
from markdown_it.token import Token

_PROPS = r"""(?:[^<>"'{}]|"[^"]*"|'[^']*'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*+"""
# A capital tells a component from HTML, and a small letter from HTML in capitals.
_COMPONENTS = re.compile(rf"(?:</?[A-Z]+[a-z][\w.]*+{_PROPS}>[ \t]*)+$", re.MULTILINE)
_LONGEST_TAGS = 4000  # characters
_FORMULA_END = re.compile(r"[\s.,;]*(?:\{#[^{}]*\}|\([\w:.-]+\))?\s*")  # a label may follow
_OTHER_BLOCK = re.compile(r"#{1,6} |```|~~~")


def block_tokens(text: str) -> list[Token]:
    """Their `map` counts lines. Components nest by indent, so MDX has no indented code."""
    tokens = _parser(has_indented_code=True).parse(text)
    if any(token.type == "components" for token in tokens):
        return _parser(has_indented_code=False).parse(text)
    return tokens


@cache
def _parser(has_indented_code: bool) -> MarkdownIt:
    # Reference definitions take quadratic time to parse, and move no block.
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "reference"])
    parser.block.ruler.before("table", "formula", _formula, {"alt": ["paragraph"]})
    parser.block.ruler.before("table", "components", _components, {"alt": ["paragraph"]})
    if not has_indented_code:
        parser.disable("code").block.ruler.at("list", _list, {"alt": ["paragraph", "blockquote"]})
    return parser


def _list(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """The parser's own rule takes a far indented item for more text of the one above."""
    outer, state.listIndent = state.listIndent, -1
    is_list = list_block(state, first, end, silent)
    state.listIndent = outer
    return is_list


def _formula(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Lines from $$ to $$, among which one such as "- x" starts no list."""
    opening = _content_start(state, first)
    if state.is_code_block(first) or not state.src.startswith("$$", opening):
        return False
    for line in range(first, end):
        start, stop = max(opening + 2, _content_start(state, line)), state.eMarks[line]
        if line > first and _OTHER_BLOCK.match(state.src, start, stop):
            break
        if (closing := state.src.find("$$", start, stop)) >= 0:
            # A short formula with words after it only opens a paragraph.
            is_block = line > first or _FORMULA_END.fullmatch(state.src, closing + 2, stop)
            return bool(is_block) and _take(state, "formula", first, line + 1, silent)
    return False


def _components(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A line of tags such as <Tabs>. Unlike HTML, it hides no Markdown on the next line."""
    start = _content_start(state, first)
    tags = _COMPONENTS.match(state.src, start, start + _LONGEST_TAGS)
    if state.is_code_block(first) or not tags:
        return False
    after = first + tags[0].count("\n") + 1
    return after <= end and _take(state, "components", first, after, silent)


def _content_start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _take(state: StateBlock, kind: str, first: int, end: int, silent: bool) -> bool:
    if not silent:
        token = state.push(kind, "", 0)
        token.map, token.content = [first, end], state.getLines(first, end, state.blkIndent, False)
        state.line = end
    return True
