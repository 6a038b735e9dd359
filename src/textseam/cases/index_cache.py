"""The index in memory, kept in step with the file, whoever changes that."""

from textseam.cases import features
from textseam.cases.changes import Mark, changed_since, latest_mark
from textseam.cases.index import Index
from textseam.cases.store import Store
from textseam.text.encoder import Encoder
from textseam.text.encoder.calibration import Calibration

_MOST_CHANGED = 0.02  # of the cases; beyond that their statistics are stale, and all load anew
_UNCALIBRATED = Calibration()


class IndexCache:
    """Its caller must give it the states of the file in their order, one at a time."""

    def __init__(self) -> None:
        self._base: Index | None = None
        self._mark = Mark(0, 0)
        self._current: Index | None = None
        self._edition = ""

    def get(self, store: Store, encoder: Encoder | None) -> Index:
        edition = store.setting("edition")
        calibration = encoder.calibration if encoder else _UNCALIBRATED
        if (
            self._base
            and calibration.common is not None
            and self._base.calibration is not calibration
        ):
            self._base = self._current = None
        if self._current is None or edition != self._edition:
            self._current = None  # so that two are never held at once
            self._current = self._caught_up(store) or self._loaded(store, calibration)
            self._edition = edition
        return self._current

    def _caught_up(self, store: Store) -> Index | None:
        base = self._base
        if not base or base.vocabulary is not None or not features.has_current_terms(store):
            return None
        changed = changed_since(self._mark, store)
        if changed is None or len(changed) > _MOST_CHANGED * base.size:
            return None
        if features.highest_term(store) >= base.width:
            return None
        recent = features.load_changed_features(store, changed, base.width)
        return Index(recent, base.calibration, base, changed)

    def _loaded(self, store: Store, calibration: Calibration) -> Index:
        self._base = None
        self._base, self._mark = (
            Index(features.load_features(store), calibration),
            latest_mark(store),
        )
        return self._base
