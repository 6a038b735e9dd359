"""The papers' splitting methods, by name. Our own, `auto`, has a wider interface."""

from collections.abc import Callable
from functools import partial

from textseam.parts.aps import APSCut
from textseam.parts.cba import CBA
from textseam.parts.ccs import CCS
from textseam.parts.method import Method
from textseam.parts.one_cut import TextTilingCut

METHODS: dict[str, Callable[..., Method]] = {
    "ccs": CCS,
    "ccs-l": partial(CCS, solution_weight=1.0),
    "texttiling": TextTilingCut,
    "aps": APSCut,
    "cba": CBA,
}
