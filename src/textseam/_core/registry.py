"""Methods by name. Each is imported when it is made, so that help can list them at once."""

from collections.abc import Iterable, Iterator, Mapping
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from textseam._core.checks import check_choice, keywords_of, suggestion
from textseam._core.errors import InputError

Method = TypeVar("Method")


class Registry(Generic[Method]):
    def __init__(self, package: str, classes: Mapping[str, str]) -> None:
        """Each class is named as in "module:Class", within the package."""
        self._package, self._classes = package, classes

    def __iter__(self) -> Iterator[str]:
        return iter(self._classes)

    def __getitem__(self, name: str) -> type[Method]:
        check_choice("method", name, self)
        found: type[Method] = resolve_name(f"{self._package}.{self._classes[name]}")
        return found

    def make(self, name: str, options: Mapping[str, Any], others: Iterable[str] = ()) -> Method:
        """`others` are the caller's own arguments, one of which a wrong option may stand for."""
        known = keywords_of(self[name])
        for option in options:
            if option not in known:
                nearest, offer = suggestion(option, [*known, *others]), ", ".join(known) or "none"
                raise InputError(
                    f"method {name!r} has no option {option!r}{nearest}: it takes {offer}"
                )
        return self[name](**options)
