"""The papers' splitting methods, by name. Our own, `auto`, has a wider interface."""

from collections.abc import Callable
from functools import partial

from textseam.splitting.aps import APSCut
from textseam.splitting.cba import CBA
from textseam.splitting.ccs import CCS
from textseam.splitting.method import Method
from textseam.splitting.one_cut import TextTilingCut

METHODS: dict[str, Callable[..., Method]] = {
    "ccs": CCS,
    "ccs-l": partial(CCS, solution_weight=1.0),
    "texttiling": TextTilingCut,
    "aps": APSCut,
    "cba": CBA,
}
