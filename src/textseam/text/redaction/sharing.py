"""What a user chose to share: whether to redact, and which of the metadata."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from textseam._core.checks import check_switches, check_type, suggestion
from textseam._core.errors import InputError
from textseam._core.observer import argument

KeptColumns = str | Sequence[str] | None  # None keeps all


class Sharing:
    """Columns are named as filters name them: in any case, and nested ones with dots."""

    def __init__(self, redact: bool = False, keep_column: KeptColumns = None) -> None:
        check_switches(redact=redact)
        check_type("keep_column", keep_column, str | list | tuple | None, "a name or a list")
        names = [keep_column] if isinstance(keep_column, str) else keep_column
        self.redact = bool(redact)
        self._kept = None if names is None else {str(name).casefold(): name for name in names}
        self._seen: set[str] = set()

    def __bool__(self) -> bool:
        """Whether it changes anything."""
        return self.redact or self._kept is not None

    def columns(self, metadata: Mapping[str, Any]) -> Mapping[str, Any]:
        if self._kept is None:
            return metadata
        self._seen.update(_names_in(metadata, ""))
        return dict(self._chosen(metadata, ""))

    def check_columns(self, also: Iterable[str] = ()) -> None:
        """After the last call of `columns`, since rows may differ in their fields."""
        known = self._seen.union(also)
        folded = {name.casefold() for name in known}
        for key, name in (self._kept or {}).items():
            if key and not any(f"{other}.".startswith(f"{key}.") for other in folded):
                top = sorted({other.partition(".")[0] for other in known})
                remedy = f"it has {', '.join(map(repr, top[:20]))}" if top else "there is none"
                raise InputError(
                    f"{argument('keep_column')}: no column {name!r} in the metadata"
                    f"{suggestion(name, known)}; {remedy}"
                )

    def _chosen(self, record: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
        for name, value in record.items():
            path = f"{prefix}{name}".casefold()
            if path in (self._kept or ()):
                yield name, value
            elif inner := self._within(value, f"{path}."):
                yield name, inner

    def _within(self, value: Any, prefix: str) -> Any:
        if isinstance(value, list):
            return [inner for item in value if (inner := self._within(item, prefix))]
        return dict(self._chosen(value, prefix)) if isinstance(value, Mapping) else None


def _names_in(value: Any, prefix: str) -> Iterator[str]:
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield f"{prefix}{name}"
            yield from _names_in(item, f"{prefix}{name}.")
    elif isinstance(value, list):
        for item in value:
            yield from _names_in(item, prefix)
