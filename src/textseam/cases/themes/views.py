"""How themes look in each format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any, TextIO

from textseam._core.values import counted, visible
from textseam.cases.result import Case
from textseam.cases.themes.result import SHOWN_FIXES, Theme, notes_of, title_of
from textseam.io.output.destination import write
from textseam.io.output.json_rows import Row
from textseam.io.output.page import Page
from textseam.io.output.table import Table
from textseam.io.output.terminal import Entry, one_line, show_entries

_SHOWN_THEMES = 20  # in a terminal
_TERMINAL_CHARACTERS = 280
_PAGE_CHARACTERS = 30_000_000  # of all texts together, which a browser still opens quickly
_FEWEST_PAGE_CHARACTERS = 150  # of one text
_PROMINENT_THEMES = 500
_PROMINENT_CHARACTERS = 2000  # of their typical problems and leading fixes
_BARS = "·▁▂▃▄▅▆▇█"
_LABELS = {"problem": 0, "fixes": 1, "over time": 2}


def write_themes(themes: Sequence[Theme], path: Path | None) -> None:
    write(ThemeViews(themes), path)


@dataclass(frozen=True)
class ThemeViews:
    themes: Sequence[Theme]

    def rows(self) -> Iterator[Row]:
        return (theme.to_dict() for theme in self.themes)

    def table(self) -> Table:
        fixes = [f"fix {n}{end}" for n in range(1, SHOWN_FIXES + 1) for end in ("", " count")]
        header = ["rank", "count", "keywords", "problem", *fixes, "other fixes", "unsolved"]
        return Table([*header, *self._periods(), "ids"], list(map(_cells, self.themes)))

    def page(self) -> Page:
        size = sum(theme.count for theme in self.themes)
        limit = max(_FEWEST_PAGE_CHARACTERS, _PAGE_CHARACTERS // (2 * size or 1))
        return Page(
            "cases/themes/page.html",
            title="What keeps coming back",
            summary=self.summary(),
            periods=self._periods(),
            themes=(_page_data(theme, limit) for theme in self.themes),
        )

    def show(self, terminal: TextIO) -> None:
        recurring = [theme for theme in self.themes if theme.count > 1]
        show_entries(map(_entry, recurring[:_SHOWN_THEMES]), _LABELS, terminal)
        is_whole = len(self.themes) == len(recurring) <= _SHOWN_THEMES
        rest = "" if is_whole else " To see them all, write an .html or .xlsx file."
        print(self.summary() + rest, file=terminal)

    def _periods(self) -> list[str]:
        return list(self.themes[0].timeline) if self.themes else []

    def summary(self) -> str:
        sizes = [theme.count for theme in self.themes]
        alone = sizes.count(1)
        recurring = (
            f"{counted(sum(sizes) - alone, 'case')} in {counted(len(sizes) - alone, 'theme')}"
        )
        return f"{recurring}, and {counted(alone, 'one-off')}." if alone else f"{recurring}."


def _cells(theme: Theme) -> list[Any]:
    fixes = [cell for fix in theme.fixes[:SHOWN_FIXES] for cell in (fix.solution, fix.count)]
    return [
        theme.rank,
        theme.count,
        ", ".join(theme.keywords),
        theme.problem,
        *fixes,
        *[None] * (2 * SHOWN_FIXES - len(fixes)),
        "\n".join(_fix_lines(theme)[SHOWN_FIXES:]),
        theme.unsolved,
        *theme.timeline.values(),
        ", ".join(theme.ids),
    ]


def _fix_lines(theme: Theme) -> list[str]:
    return [f"{fix.count:,} × {_brief(fix.solution)}" for fix in theme.fixes]


def _entry(theme: Theme) -> Entry:
    passages = {
        "problem": _brief(theme.problem),
        "fixes": "\n".join(_fix_lines(theme)[:SHOWN_FIXES]),
        "over time": _sparkline(theme),
    }
    shown = [(label, text) for label, text in passages.items() if text]
    return Entry(title_of(theme), ", ".join(notes_of(theme)), shown)


def _sparkline(theme: Theme) -> str:
    if not (most := max(theme.timeline.values(), default=0)):
        return ""
    periods = list(theme.timeline)
    bars = (_BARS[ceil(count / most * (len(_BARS) - 1))] for count in theme.timeline.values())
    return f"{periods[0]} {''.join(bars)} {periods[-1]}"


def _page_data(theme: Theme, limit: int) -> dict[str, Any]:
    """What page.js reads. A fix is the places of its cases."""

    leading = {group.cases[0].id for group in (theme, *theme.fixes[:SHOWN_FIXES])}

    def texts(case: Case) -> list[str]:
        is_prominent = case.id in leading and theme.rank <= _PROMINENT_THEMES
        own = max(limit, _PROMINENT_CHARACTERS) if is_prominent else limit
        return list(map(visible, [case.id, _cut(case.problem, own), _cut(case.solution, own)]))

    places = {id: place for place, id in enumerate(theme.ids)}
    return {
        "title": visible(", ".join(theme.keywords) or theme.cases[0].id),
        "cases": list(map(texts, theme.cases)),
        "fixes": [[places[id] for id in fix.ids] for fix in theme.fixes],
        "timeline": list(theme.timeline.values()),
    }


def _brief(text: str) -> str:
    return _cut(one_line(text), _TERMINAL_CHARACTERS)


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit].rstrip()}…"
