"""Bytes to text: a byte order mark, then UTF-16, then UTF-8, then a guess."""

import codecs
import re

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer

_SAMPLE_BYTES = 1 << 16
_BYTE_ORDER_MARKS = (  # UTF-32 first: its mark starts with that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BINARY_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x1f\x8b", b"\x89PNG", b"\xd0\xcf\x11\xe0")
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")  # not those of logs, or ASCII's separators
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")

# Rarer encodings fit almost any bytes, so they only make the guess worse.
_USUAL_ENCODINGS = (
    "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 iso8859_2 koi8_r "
    "mac_roman cp850 cp866 cp932 euc_jp gb18030 big5 cp949"
)
_WESTERN_ALPHABETS = (
    "àâæçéèêëîïôœùûüÿ",  # French
    "äöüßé",  # German
    "áéíñóúüàèòïç",  # Spanish, Catalan
    "áàâãçéêíóôõúü",  # Portuguese
    "àèéìòóù",  # Italian
    "åäöæøéü",  # Nordic
    "áðéíóúýþæö",  # Icelandic
)
# What other encodings look like when read as Windows-1252: runs of accents, signs inside words.
_NOT_WESTERN = re.compile(r"[À-ÿ]{4}|[A-Za-z][¡-¬¯-³¸-¿×÷†‡ˆ‰‹›˜ƒ„‚ŠŽŒŸ][a-z]")
_RARE_ACCENTS = 0.01  # of all characters: names and loan words in English text


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of a file, with its line ends as they are."""
    encoding = encoding or _wide_encoding(data)
    if encoding:
        text = _decode_as(data, name, encoding)
        _refuse_binary(text[:_SAMPLE_BYTES], name)
        return text
    if data.startswith(_BINARY_SIGNATURES):
        raise _not_text(name)
    _refuse_binary(data[:_SAMPLE_BYTES].decode("latin-1"), name)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text, guess = _guess(data, name)
    current_observer().notice(
        f"{name}: read as {guess}; if letters look wrong, name another with {argument('encoding')}"
    )
    return text


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark, or by the zero bytes beside spaces and ASCII letters."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(1, len(sample) / 50, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_as(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(
            f"{name}, line {line}: not valid {encoding}; "
            f"name the right encoding with {argument('encoding')}, or save the file as UTF-8"
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"{name}: unknown encoding {encoding!r}; "
            f"give {argument('encoding')} a name such as utf-8 or cp1252"
        ) from None


def _refuse_binary(sample: str, name: str) -> None:
    if len(_CONTROL.findall(sample)) > max(2, len(sample) / 50):
        raise _not_text(name)


def _not_text(name: str) -> InputError:
    return InputError(f"{name}: binary data, not text; unpack it, or export it as UTF-8 text")


def _guess(data: bytes, name: str) -> tuple[str, str]:
    """The text, and the name of the encoding that was taken."""
    if (text := _as_mostly_utf8(data)) is not None:
        return text, "UTF-8 with some cp1252"
    western = data.decode("cp1252", "replace")
    if _looks_western(western):
        return western, "cp1252"
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_USUAL_ENCODINGS.split())
    if (best := matches.best()) is not None:
        return str(best), best.encoding
    if "\ufffd" not in western:
        return western, "cp1252"
    raise InputError(f"{name}: cannot tell its encoding; name it with {argument('encoding')}")


def _as_mostly_utf8(data: bytes) -> str | None:
    """Mend UTF-8 into which a few lines were pasted from an older program."""
    text = data.decode("utf-8-sig", "surrogateescape")
    invalid = len(_ESCAPED_BYTE.findall(text))
    valid = len(text) - len(text.encode("ascii", "ignore")) - invalid
    if valid < invalid and not data.startswith(codecs.BOM_UTF8):
        return None
    return _ESCAPED_BYTE.sub(
        lambda byte: byte[0].encode("ascii", "surrogateescape").decode("cp1252", "replace"), text
    )


def _looks_western(text: str) -> bool:
    """Whether a Windows-1252 reading is plausible. Detectors mistake short ones for cp1250."""
    if "\ufffd" in text or len(_NOT_WESTERN.findall(text)) > len(text) / 5000:
        return False
    accented = re.findall("[ß-öø-ÿšžœ]", text.lower())
    letters = set(accented)
    return len(accented) <= _RARE_ACCENTS * len(text) or any(
        letters.issubset(alphabet) for alphabet in _WESTERN_ALPHABETS
    )
