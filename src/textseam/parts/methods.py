"""The splitting methods, by name."""

from collections.abc import Callable
from functools import partial

from textseam.parts.aps import APSCut
from textseam.parts.auto import Auto
from textseam.parts.cba import CBA
from textseam.parts.ccs import CCS
from textseam.parts.method import Method
from textseam.parts.one_cut import TextTilingCut

METHODS: dict[str, Callable[..., Method]] = {
    "auto": Auto,
    "ccs": CCS,
    "ccs-l": partial(CCS, solution_weight=1.0),
    "texttiling": TextTilingCut,
    "aps": APSCut,
    "cba": CBA,
}
