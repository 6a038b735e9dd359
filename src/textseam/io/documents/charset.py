"""The encoding that a web page claims for itself."""

import codecs
import re

_CHARSET = re.compile(rb"""<(?:meta|\?xml)[^<>]*(?:charset|encoding)\s*=["' ]*([\w-]+)""", re.I)


def declared_encoding(data: bytes) -> str | None:
    """The page's own claim, unless it is UTF-8 or false: converted pages often keep an old one."""
    if not (declared := _CHARSET.search(data[:4096])) or _decodes(data, "utf-8"):
        return None
    name = declared[1].decode().lower()
    name = "cp1252" if name in ("iso-8859-1", "latin1", "us-ascii") else name
    is_wide = name.startswith("utf") or data.startswith((codecs.BOM_LE, codecs.BOM_BE))
    return name if not is_wide and _decodes(data, name) else None


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except (ValueError, LookupError):
        return False
    return True
