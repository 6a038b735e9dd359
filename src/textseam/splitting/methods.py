"""The splitting methods, by name."""

from typing import TYPE_CHECKING

from textseam._core.registry import Registry

if TYPE_CHECKING:
    from textseam.splitting.method import Method

METHODS: "Registry[Method]" = Registry(
    __package__,
    {
        "auto": "auto.model:Auto",
        "ccs": "ccs:CCS",
        "ccs-l": "ccs:CCSL",
        "texttiling": "one_cut:TextTilingCut",
        "aps": "aps:APSCut",
        "cba": "cba:CBA",
    },
)
