"""The numbers of list items."""

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_MAX_ROMAN = 3999

INDENT = "  "  # for each list around an item's own
MAX_DEPTH = 8


def numeral(value: int, style: str) -> str:
    """`style` is how the number one is written: 1, a, A, i or I."""
    if style in ("a", "A") and value > 0:
        return chr(ord(style) + (value - 1) % 26)
    if style not in ("i", "I") or not 0 < value <= _MAX_ROMAN:
        return str(value)
    letters = ""
    for sign, worth in _ROMAN.items():
        count, value = divmod(value, worth)
        letters += sign * count
    return letters.upper() if style == "I" else letters
