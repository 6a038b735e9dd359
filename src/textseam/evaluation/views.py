"""How scores and agreement look in each format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from textseam.io.output.destination import write
from textseam.io.output.json_rows import Row
from textseam.io.output.page import Figures, Page, page_of_figures
from textseam.io.output.table import Table
from textseam.io.output.terminal import one_line

_SIGNIFICANT = 0.05
_SCORES = {
    "pk": "Pk ↓",
    "windowdiff": "WindowDiff ↓",
    "boundary_similarity": "Similarity",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "exact": "Exact",
    "diff": "Diff ↓",
    "pd": "P_D",
    "segment_precision": "Segment precision",
    "segment_recall": "Segment recall",
    "segment_f1": "Segment F1",
}
_HEADLINE_SCORES = ("pk", "windowdiff", "boundary_similarity", "f1", "exact")
_AGREEMENTS = {
    "gap_agreement": "Gaps agreed on",
    "cohen_kappa": "Cohen's kappa, mean of pairs",
    "pooled_kappa": "Pooled-chance kappa, mean of pairs",
    "gap_kappa": "Multi-coder kappa, per gap",
    "gap_pi": "Multi-coder pi, per gap",
    "boundary_similarity": "Boundary similarity",
    "multi_kappa": "Multi-coder kappa, over boundary similarity",
    "multi_pi": "Multi-coder pi, over boundary similarity",
}
_CODER_FIELDS = {
    "documents": "Documents",
    "segments": "Segments",
    "mean_length": "Mean length",
    "segment_ratio": "Against others",
    "style": "Style",
}


def write_scores(systems: Sequence[Row], path: Path | None) -> None:
    write(_ScoreViews(systems), path)


def write_agreement(agreement: Row, path: Path | None) -> None:
    write(_AgreementViews(agreement), path)


@dataclass(frozen=True)
class _ScoreViews:
    systems: Sequence[Row]

    def rows(self) -> Sequence[Row]:
        return self.systems

    def table(self) -> Table:
        return _union([dict(_flattened(system)) for system in self.systems])

    def page(self) -> Page:
        return page_of_figures(
            "Evaluation", " ".join(self._notes()), map(_score_card, self.systems)
        )

    def show(self, terminal: TextIO) -> None:
        first = self.systems[0]
        if len(self.systems) == 1:
            rows = [[label, first[key]] for key, label in _SCORES.items()]
            _show([Table(["", first["name"]], rows)], self._notes(), terminal)
            return
        header = ["", *(_SCORES[key] for key in _HEADLINE_SCORES)]
        rows = [
            [system["name"], *(_score(system, key, "\n") for key in _HEADLINE_SCORES)]
            for system in self.systems
        ]
        _show([Table(header, rows)], [*self._notes(), "-o FILE writes every figure."], terminal)

    def _notes(self) -> Iterator[str]:
        first = self.systems[0]
        yield (
            f"Documents: {first['documents']:,}. Boundaries: {first['gold_boundaries']:,} in the "
            f"gold, {first['found_boundaries']:,} in {first['name']}. ↓ Lower is better."
        )
        if first.get("intervals"):
            yield f"Ranges are 95% intervals. * Differs from {first['name']} (p < {_SIGNIFICANT})."
        elif "intervals" in first:
            yield "Intervals and tests need more than one document."


def _score(system: Row, key: str, separator: str) -> str:
    shown = _cell(system[key])
    if system.get("p_values", {}).get(key, 1) < _SIGNIFICANT:
        shown += "*"
    if interval := system.get("intervals", {}).get(key):
        shown += separator + "-".join(map(_cell, interval))
    return shown


def _score_card(system: Row) -> Figures:
    scores = {label: _score(system, key, ", ") for key, label in _SCORES.items()}
    return system["name"], ["baseline"] if system.get("baseline") else [], scores


def _flattened(system: Row) -> Iterator[tuple[str, Any]]:
    yield from ((key, value) for key, value in system.items() if not isinstance(value, dict))
    for key, (low, high) in system.get("intervals", {}).items():
        yield from ((f"{key}_low", low), (f"{key}_high", high))
        yield f"{key}_p", system["p_values"].get(key)


@dataclass(frozen=True)
class _AgreementViews:
    agreement: Row

    def rows(self) -> list[Row]:
        return [{key: value for key, value in self.agreement.items() if key != "consensus"}]

    def table(self) -> Table:
        overall = {key: self.agreement[key] for key in ("documents", *_AGREEMENTS)}
        pairs = [{"name": _pair_name(pair)} | _pair_figures(pair) for pair in self._pairs]
        return _union(
            [
                {"scope": "all", "name": "", **overall},
                *({"scope": "coder", **coder} for coder in self._coders),
                *({"scope": "pair", **pair} for pair in pairs),
            ]
        )

    def page(self) -> Page:
        cards: list[Figures] = [("All coders", [], _labelled(self.agreement, _AGREEMENTS))]
        cards += [(row["name"], [], _labelled(row, _CODER_FIELDS)) for row in self._coders]
        for pair in self._pairs:
            figures = {key: _cell(value) for key, value in _pair_figures(pair).items()}
            cards.append((_pair_name(pair), [], figures))
        return page_of_figures("Agreement", self._summary(), cards)

    def show(self, terminal: TextIO) -> None:
        overall = [[label, self.agreement[key]] for key, label in _AGREEMENTS.items()]
        coders = [[row["name"], *(row[key] for key in _CODER_FIELDS)] for row in self._coders]
        tables = (
            Table(["Agreement", ""], overall),
            Table(["Coder", *_CODER_FIELDS.values()], coders),
        )
        _show(tables, [self._summary(), "-o FILE also writes each pair's figures."], terminal)

    @property
    def _coders(self) -> list[Row]:
        return list(self.agreement["coders"])

    @property
    def _pairs(self) -> list[Row]:
        return list(self.agreement["pairs"])

    def _summary(self) -> str:
        return f"Documents: {self.agreement['documents']:,}. Coders: {len(self._coders):,}."


def _pair_name(pair: Row) -> str:
    return f"{pair['first']} and {pair['second']}"


def _pair_figures(pair: Row) -> dict[str, Any]:
    return {key: value for key, value in pair.items() if key not in ("first", "second")}


def _labelled(row: Row, labels: dict[str, str]) -> Row:
    return {label: _cell(row[key]) for key, label in labels.items()}


def _union(rows: Sequence[Row]) -> Table:
    return Table([], [[] for _ in rows]).with_metadata(rows)


def _cell(value: Any) -> str:
    if value is None:
        return "undefined"
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def _show(tables: Sequence[Table], notes: Iterable[str], terminal: TextIO) -> None:
    from rich import box, console, table, text

    screen = console.Console(file=terminal)

    def safe(value: Any) -> text.Text:
        lines = "\n".join(map(one_line, _cell(value).split("\n")))
        if screen.options.ascii_only:
            lines = lines.replace("↓", "(-)")
        return text.Text(lines.encode(screen.encoding, "replace").decode(screen.encoding))

    for content in tables:
        columns = (table.Column(safe(name), overflow="fold") for name in content.header)
        grid = table.Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        for row in content.rows:
            grid.add_row(*map(safe, row))
        screen.print(grid)
    for note in notes:
        screen.print(safe(note), style="dim")
