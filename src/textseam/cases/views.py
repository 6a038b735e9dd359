"""How cases, matches and their usability look in each format."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import regex

from textseam._core.values import as_text, counted, visible
from textseam.cases.result import Case, CaseMatch
from textseam.cases.terms import CaseAnalyzer
from textseam.io.output.destination import write
from textseam.io.output.json_rows import Row
from textseam.io.output.page import Page, page_of_figures
from textseam.io.output.table import Table
from textseam.io.output.terminal import one_line
from textseam.io.output.thread import fold_of, shortened, source_of_fix
from textseam.io.threads.transcript import transcript_of
from textseam.splitting.result import PROBLEM, SOLUTION

if TYPE_CHECKING:
    from rich.console import Console

_ROLES = PROBLEM, SOLUTION
_CASE_COLUMNS = "id", *_ROLES, "revised"
_MATCH_COLUMNS = "rank", "score", *_CASE_COLUMNS, "close", "count", "same_solution"
_WORD = regex.compile(r"([\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}\p{N}]+)*)")
_ROLE_STYLES = {PROBLEM: "yellow", SOLUTION: "green"}
_MARKED = "bold underline"
_WIDEST = 110
_SHOWN_IDS = 3
_SHOWN_FIELDS = 6
_SHOWN_CHARACTERS = 40  # of a field


def write_cases(cases: Sequence[Case], path: Path | None) -> None:
    write(_CaseViews(cases, _CASE_COLUMNS, "Cases"), path)


def write_matches(matches: Sequence[CaseMatch], query: str, path: Path | None) -> None:
    write(_CaseViews(matches, _MATCH_COLUMNS, query), path)


def write_answers(
    matches: Sequence[CaseMatch], queries: Mapping[str, str], path: Path | None
) -> None:
    """For several queries, whose texts are given by their ids."""
    write(_CaseViews(matches, ("query", *_MATCH_COLUMNS), "Matches", queries), path)


def write_usability(figures: Sequence[Row], path: Path | None) -> None:
    write(_UsabilityViews(figures), path)


@dataclass(frozen=True)
class _CaseViews:
    cases: Sequence[Case]
    columns: Sequence[str]
    title: str
    queries: Mapping[str, str] = field(default_factory=dict)

    def rows(self) -> Iterator[Row]:
        return (case.to_dict() for case in self.cases)

    def table(self) -> Table:
        columns, cells = (
            list(self.columns),
            [[row[name] for name in self.columns] for row in self.rows()],
        )
        if any(case.messages for case in self.cases):
            columns.append("thread")
            for own, case in zip(cells, self.cases, strict=True):
                own.append(transcript_of(case.messages, case.fix_message))
        table = Table(columns, cells).with_metadata([case.metadata for case in self.cases])
        return replace(table, folded=columns[len(self.columns) :])

    def page(self) -> Page:
        summary = counted(len(self.cases), "case")
        groups = ((query, map(_card, cases)) for query, cases in self._by_query())
        return Page(
            "cases/page.html", title=self.title, summary=summary, groups=groups, roles=_ROLES
        )

    def show(self, terminal: TextIO) -> None:
        from rich.console import Console

        console = Console(file=terminal)
        for query, cases in self._by_query():
            if query:
                _show_query(*query, console)
            for case in cases:
                _show(case, console)

    def _by_query(self) -> Iterator[tuple[tuple[str, str, str] | None, Sequence[Case]]]:
        """Each query's id, a note and its text, with its matches; or all cases under no query."""
        groups: dict[str | None, list[Any]] = {id: [] for id in self.queries}
        for case in self.cases:
            groups.setdefault(getattr(case, "query", None), []).append(case)
        for id, cases in groups.items():
            if id is None:
                yield None, cases
            else:
                note = "" if any(case.close for case in cases) else "nothing is close"
                yield (id, note, shortened(self.queries.get(id, ""))), cases


def _card(case: Case) -> tuple[Any, ...]:
    parts = [(role, _pieces(text, case)) for role, text in _parts(case)]
    fold = fold_of(case.messages, case.fix_message)
    return _title(case), _notes(case), parts, case.metadata, fold


def _show_query(id: str, note: str, text: str, console: "Console") -> None:
    from rich.text import Text

    title, body = (_safe(one, console) for one in (one_line(f"Query {id}"), text))
    heading = Text.assemble((title, "bold reverse"), "  ", (note, "dim"))
    console.print(heading, Text(body), "", sep="\n", width=min(console.width, _WIDEST))


def _safe(text: str, console: "Console") -> str:
    return visible(text).encode(console.encoding, "replace").decode(console.encoding)


def _show(case: Case, console: "Console") -> None:
    from rich.table import Column
    from rich.table import Table as Grid
    from rich.text import Text

    safe = partial(_safe, console=console)
    grid = Grid.grid(Column(width=12), Column(overflow="fold"))
    for role, text in _parts(case):
        text = shortened(text) if case.messages and role == PROBLEM else text
        pieces = ((safe(piece), _MARKED if is_in else "") for piece, is_in in _pieces(text, case))
        grid.add_row(Text(f"  {role}", _ROLE_STYLES[role]), Text.assemble(*pieces))
    source = [source_of_fix(case.messages, case.fix_message)] if case.messages else []
    note = safe(one_line(", ".join([*_notes(case), *source, *_short_fields(case)])))
    title = Text.assemble((safe(one_line(_title(case))), "bold"), "  ", (note, "dim"))
    console.print(title, grid, "", width=min(console.width, _WIDEST))


def _short_fields(case: Case) -> list[str]:
    values = ((name, as_text(value)) for name, value in case.metadata.items())
    short = [f"{name}: {value}" for name, value in values if 0 < len(value) <= _SHOWN_CHARACTERS]
    return short[:_SHOWN_FIELDS]


def _title(case: Case) -> str:
    return f"{case.rank}. {case.id}" if isinstance(case, CaseMatch) else case.id


def _parts(case: Case) -> list[tuple[str, str]]:
    return [(role, text) for role in _ROLES if (text := getattr(case, role))]


def _notes(case: Case) -> Iterator[str]:
    if isinstance(case, CaseMatch):
        yield f"score {case.score:.2f}" + ("" if case.close else " (not close)")
        if others := case.same_solution:
            ids = ", ".join(others[:_SHOWN_IDS]) + (", ..." if len(others) > _SHOWN_IDS else "")
            yield f"same solution in {case.count:,} cases (also {ids})"
    if case.revised:
        yield "revised"
    if not case.solution:
        yield "no solution"


def _pieces(text: str, case: Case) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it matched the query."""
    matched = set(case.matched_words if isinstance(case, CaseMatch) else ())
    fold = CaseAnalyzer("none").words
    for piece in _WORD.split(text) if matched else [text]:
        words = fold(piece)
        if len(words) > 1 and (parts := sorted(matched.intersection(words), key=len, reverse=True)):
            # An identifier matches by its words, and a script without spaces by its pairs.
            runs = regex.split(f"(?i)({'|'.join(map(regex.escape, parts))})", piece)
            yield from ((run, run.lower() in parts) for run in runs)
        else:
            yield piece, not matched.isdisjoint(words)


@dataclass(frozen=True)
class _UsabilityViews:
    figures: Sequence[Row]

    def rows(self) -> Sequence[Row]:
        return self.figures

    def table(self) -> Table:
        return Table(list(self.figures[0]), [list(row.values()) for row in self.figures])

    def page(self) -> Page:
        cards = ((row["method"], (), _rounded(row)) for row in self.figures)
        return page_of_figures("Usability of solutions", self._summary(), cards)

    def show(self, terminal: TextIO) -> None:
        print(f"{'':12}{'tot':>7}{'max':>7}", file=terminal)
        for row in self.figures:
            print(f"{row['method']:12}{row['tot']:7.3f}{row['max']:7.3f}", file=terminal)
        print(self._summary(), file=terminal)

    def _summary(self) -> str:
        return "Means over {queries:,} cases, k = {k}. Higher is better.".format(**self.figures[0])


def _rounded(row: Row) -> Row:
    return {name: f"{row[name]:.3f}" for name in ("tot", "max")}
