"""Bytes to text, in the encoding that was named or that charset-normalizer finds."""

import math
import re
from collections.abc import Iterable, Iterator

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.io.archives import OLE_SIGNATURE, ZIP_SIGNATURE
from textseam.io.limits import check_size

# Rarer encodings fit almost any bytes, so they only make the guess worse.
_ENCODINGS = (
    "ascii utf_8 utf_16 utf_16_le utf_16_be utf_32 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 "
    "cp1256 cp1257 cp874 iso8859_2 koi8_r mac_roman cp850 cp866 cp932 euc_jp gb18030 big5 cp949"
)
_SAMPLES = 8
_SAMPLE_BYTES = 2048  # in a short sample, a single £ counts as chaos
# Once it has tried ASCII the library takes shortcuts, by which a short "Büro" passes for Chinese.
_SHORT_BYTES = 512
# How much more "chaos" than the tidiest reading a likely encoding may show, and still be taken.
_DECLARED_MARGIN = 0.2
_WESTERN_MARGIN = 0.05

_BINARY_SIGNATURES = (b"%PDF-", b"\x1f\x8b", b"\x89PNG", ZIP_SIGNATURE, OLE_SIGNATURE)
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")  # not those of logs, or ASCII's separators
_CONTROL_SHARE = 0.02
_SAMPLE_CHARACTERS = 1 << 16


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of a file, with its line ends as they are."""
    return next(decode_blocks([data], name, encoding))


def decode_blocks(blocks: Iterable[bytes], name: str, encoding: str | None) -> Iterator[str]:
    """The same for blocks of whole lines. The first that is not ASCII settles the encoding."""
    line = 1
    for block in blocks:
        check_size(len(block), name)
        if line == 1 and block.startswith(_BINARY_SIGNATURES):
            raise _not_text(name)
        if encoding:
            text = _decode_as(block, name, encoding, line)
        else:
            text, encoding = _guess(block, name)
        if _is_binary(text):
            raise _not_text(name)
        line += block.count(b"\n")
        yield text.removeprefix("\ufeff")


def _guess(data: bytes, name: str) -> tuple[str, str | None]:
    """The text, and its encoding unless ASCII leaves that open."""
    text, encoding = _likeliest_reading(data, name)
    if not (encoding.startswith(("ascii", "utf")) or _is_binary(text)):
        current_observer().notice(
            f"{name}: read as {encoding}; "
            f"if letters look wrong, name another with {argument('encoding')}"
        )
    return text, None if data.isascii() else encoding


def _likeliest_reading(data: bytes, name: str) -> tuple[str, str]:
    from charset_normalizer import from_bytes, utils

    # Left to choose, it would drop UTF-8 that looks untidy, and believe an outdated declaration.
    matches = from_bytes(
        data,
        steps=_SAMPLES,
        chunk_size=_SAMPLE_BYTES,
        threshold=math.inf,
        cp_isolation=_ENCODINGS.split(),
        cp_exclusion=["ascii"] if len(data) < _SHORT_BYTES else [],
        preemptive_behaviour=False,
    )
    if (best := matches.best()) is None:
        raise _not_text(name)
    margins = {"ascii": math.inf, "utf_8": math.inf}
    margins.setdefault(utils.any_specified_encoding(data) or "utf_8", _DECLARED_MARGIN)
    margins.setdefault("cp1252", _WESTERN_MARGIN)
    likely = (
        (str(match), encoding)
        for encoding, margin in margins.items()
        for match in matches
        if encoding in match.could_be_from_charset and match.chaos <= best.chaos + margin
    )
    return next((one for one in likely if not _is_binary(one[0])), (str(best), best.encoding))


def _decode_as(data: bytes, name: str, encoding: str, first_line: int) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = first_line + data[: error.start].decode(encoding, "replace").count("\n")
        raise InputError(
            f"{name}, line {line}: not valid {encoding}; "
            f"name the right encoding with {argument('encoding')}, or save the file as UTF-8"
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"{name}: unknown encoding {encoding!r}; "
            f"give {argument('encoding')} a name such as utf-8 or cp1252"
        ) from None


def _is_binary(text: str) -> bool:
    sample = text[:_SAMPLE_CHARACTERS]
    return len(_CONTROL.findall(sample)) > max(2, _CONTROL_SHARE * len(sample))


def _not_text(name: str) -> InputError:
    return InputError(f"{name}: binary data, not text; unpack it, or export it as UTF-8 text")
