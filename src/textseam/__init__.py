"""Find the seams in text.

What this module exports is public, as are `textseam.dask`, `textseam.langchain` and
`textseam.llamaindex`. Every other module is private.
"""

import lazy_loader

__version__ = "0.1.0"

# `__init__.pyi` lists the names. Each is imported on first use, so that `--help` is quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
