"""scikit-learn's habits, without depending on it."""

import inspect
from collections.abc import Iterable
from typing import Any, Self

from textseam._core.checks import keywords_of
from textseam._core.errors import InputError


class Estimator:
    """`__init__` only stores its arguments. Those that it does not name are the method's."""

    options: dict[str, Any]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in keywords_of(type(self))} | self.options

    def set_params(self, **params: Any) -> Self:
        own = keywords_of(type(self))
        for name, value in params.items():
            (vars(self) if name in own else self.options)[name] = value
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        changed = (
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if name not in defaults or repr(value) != repr(defaults[name].default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"


def neighbouring_names(estimator: Estimator, reading: Iterable[str]) -> list[str]:
    """What a mistyped option may stand for. `reading` are the arguments that go with an input."""
    if misplaced := next((name for name in reading if name in estimator.options), None):
        raise InputError(f"{misplaced} tells how to read an input: give it to fit or predict")
    return [*keywords_of(type(estimator)), *reading]
