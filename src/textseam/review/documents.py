"""Documents: each coder's topic breaks, how far they agree, and the gold that they settle on."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from textseam._core.errors import InputError
from textseam.evaluation.agreement import agree
from textseam.evaluation.coefficients import Comparison, coefficients
from textseam.io.rendering import Rendering
from textseam.review.project import Project, Seen, Tables, check_seen
from textseam.segmenting.layout import Layout
from textseam.segmenting.segmenter import segment
from textseam.text import digest
from textseam.text.languages import detect_language

Row = dict[str, Any]

_METHODS = "auto", "texttiling", "c99"
_LONGEST_NAME = 60
_FINISHED = "SELECT coder, offsets FROM codings WHERE done AND text_hash = ? ORDER BY coder"
_GOLDS = "SELECT id, offsets FROM documents JOIN golds USING (text_hash)"


class Documents:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._found: dict[str, dict[str, list[int]]] = {}  # by text hash, then by method

    def listing(self) -> list[Row]:
        with self._project.reading() as tables:
            golds = tables.values(_GOLDS)
            return [
                {"id": id, "coders": list(tables.values(_FINISHED, key)), "settled": id in golds}
                for id, key in tables.hashes("documents").items()
            ]

    def document(self, id: str) -> Row:
        with self._project.reading() as tables:
            layout = _layout(tables, id)
        text, rendering = layout.document.text, Rendering(layout.document)
        units = [
            {"start": start, "text": text[start:end], "html": rendering.html(start, end)}
            for start, end, *_ in layout.units
        ]
        return {"id": id, "text_hash": _key(layout), "units": units}

    def coding(self, document: str, coder: str) -> Row:
        """One coder's own breaks, and nobody else's."""
        with self._project.reading() as tables:
            return _coding(tables, _layout(tables, document), coder)

    def code(
        self,
        document: str,
        coder: str,
        offsets: list[int],
        done: bool = False,
        text_hash: str = "",
        seen: Seen | None = None,
    ) -> None:
        with self._project.writing() as tables:
            layout = _layout(tables, document, text_hash)
            values = _key(layout), _name(coder), _checked(layout, offsets), done
            check_seen(seen, _coding(tables, layout, coder), "this coding")
            tables.execute("REPLACE INTO codings VALUES (?, ?, ?, ?)", values)

    def settle(
        self, document: str, offsets: list[int], text_hash: str = "", seen: Seen | None = None
    ) -> None:
        with self._project.writing() as tables:
            layout = _layout(tables, document, text_hash)
            values = _key(layout), _checked(layout, offsets)
            check_seen(seen, _gold(tables, layout), "the gold")
            tables.execute("REPLACE INTO golds VALUES (?, ?)", values)

    def unsettle(self, document: str, seen: Seen | None = None) -> None:
        with self._project.writing() as tables:
            layout = _layout(tables, document)
            check_seen(seen, _gold(tables, layout), "the gold")
            tables.execute("DELETE FROM golds WHERE text_hash = ?", [_key(layout)])

    def comparison(self, document: str) -> Row:
        """Finished codings and methods. Until a gold is settled, the majority's breaks stand in."""
        with self._project.reading() as tables:
            layout, encoder = _layout(tables, document), tables.setting("encoder", "auto")
            codings = _codings(tables, layout)
            settled = _gold(tables, layout)
        agreement = _agreement(layout, codings)
        sole = next(iter(codings.values()), [])
        majority = agreement.pop("consensus")[0]["boundaries"] if agreement else sole
        gold = majority if settled is None else _units(layout, settled["offsets"])
        has_gold = settled is not None or bool(codings)

        def column(name: str, cuts: list[int]) -> Row:
            kappa = _kappa(layout, cuts, gold) if has_gold else None
            return {"name": name, "offsets": _starts(layout, cuts), "kappa": kappa}

        return {
            "coders": [column(*coding) for coding in codings.items()],
            "methods": [column(*found) for found in self._methods(layout, encoder).items()],
            "agreement": agreement,
            "gold": _starts(layout, gold),
            "settled": settled is not None,
        }

    def all_codings(self) -> Row:
        """The finished ones in segeval's layout, which `agree` reads."""
        items: Row = {}
        with self._project.reading() as tables:
            for id, key in tables.hashes("documents").items():
                if tables.values(_FINISHED, key) and (layout := _layout(tables, id)).units:
                    codings = _codings(tables, layout)
                    items[id] = {coder: _lengths(layout, cuts) for coder, cuts in codings.items()}
        return {"segmentation_type": "linear", "items": items}

    def gold_rows(self) -> list[Row]:
        with self._project.reading() as tables:
            return [_gold_row(_layout(tables, id), at) for id, at in tables.values(_GOLDS).items()]

    def _methods(self, layout: Layout, encoder: str) -> dict[str, list[int]]:
        if (key := _key(layout)) not in self._found:
            found = {}
            for method in _METHODS:
                with suppress(InputError):  # too long for this method: the coders still show
                    pieces = segment(
                        layout.document, method=method, encoder=encoder, language=layout.language
                    )
                    found[method] = _units(layout, (piece.start for piece in pieces))
            self._found[key] = found
        return self._found[key]


def _layout(tables: Tables, id: str, text_hash: str = "") -> Layout:
    """The units of `segment`, so that its output compares with the codings."""
    document = tables.text("documents", id, text_hash)
    return Layout.of(document, tables.setting("language") or detect_language([document.text]))


def _key(layout: Layout) -> str:
    return digest.text_hash(layout.document.text)


def _name(coder: str) -> str:
    if not 0 < len(name := " ".join(coder.split())) <= _LONGEST_NAME:
        raise InputError(f"give the coder a name of 1 to {_LONGEST_NAME} characters")
    return name


def _checked(layout: Layout, offsets: Sequence[int]) -> str:
    if strays := set(offsets) - {unit.start for unit in layout.units[1:]}:
        raise InputError(
            f"document {layout.document.id!r}: no break can stand at {min(strays)}; "
            "give the 'start' of any unit but the first"
        )
    return json.dumps(sorted(set(offsets)))


def _units(layout: Layout, offsets: Iterable[int]) -> list[int]:
    """Where the units have changed since, a break moves to the start of the one that holds it."""
    return sorted({unit for unit in map(layout.index_at, offsets) if unit > 0})


def _starts(layout: Layout, cuts: Iterable[int]) -> list[int]:
    return [layout.units[cut].start for cut in cuts]


def _coding(tables: Tables, layout: Layout, coder: str) -> Row:
    query = "SELECT done, offsets FROM codings WHERE text_hash = ? AND coder = ?"
    done, offsets = next(iter(tables.values(query, _key(layout), _name(coder)).items()), (0, []))
    return {"offsets": _starts(layout, _units(layout, offsets)), "done": bool(done)}


def _gold(tables: Tables, layout: Layout) -> Row | None:
    id = layout.document.id
    offsets = tables.values(f"{_GOLDS} WHERE id = ?", id).get(id)
    return None if offsets is None else {"offsets": _starts(layout, _units(layout, offsets))}


def _codings(tables: Tables, layout: Layout) -> dict[str, list[int]]:
    stored = tables.values(_FINISHED, _key(layout))
    return {coder: _units(layout, offsets) for coder, offsets in stored.items()}


def _lengths(layout: Layout, cuts: Sequence[int]) -> list[int]:
    return [end - start for start, end in pairwise([0, *cuts, len(layout.units)])]


def _agreement(layout: Layout, codings: dict[str, list[int]]) -> Row | None:
    if len(codings) < 2 or len(layout.units) < 2:
        return None
    return agree({"items": {"1": {name: _lengths(layout, cuts) for name, cuts in codings.items()}}})


def _kappa(layout: Layout, cuts: Sequence[int], gold: Sequence[int]) -> float | None:
    if len(layout.units) < 2:
        return None
    return coefficients([[Comparison.of(len(layout.units), cuts, gold)]])["gap_kappa"]


def _gold_row(layout: Layout, offsets: Sequence[int]) -> Row:
    cuts = _units(layout, offsets)
    return {
        "id": layout.document.id,
        "boundaries": [layout.units[cut].number for cut in cuts],
        "unit_count": len(layout.document.sentences or layout.units),
        "offsets": _starts(layout, cuts),
        "text_hash": _key(layout),
    }
