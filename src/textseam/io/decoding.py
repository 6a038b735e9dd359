"""Bytes to text, in the encoding that was named or that chardet finds."""

import re
from collections.abc import Iterable, Iterator

from textseam._core.errors import InputError
from textseam._core.observer import argument, current_observer
from textseam.io.archives import OLE_SIGNATURE, ZIP_SIGNATURE
from textseam.io.limits import check_size

# Rarer encodings fit almost any bytes, so they only make the guess worse.
_ENCODINGS = (
    "ascii utf_8 utf_8_sig utf_16 utf_16_le utf_16_be utf_32 cp1250 cp1251 cp1252 cp1253 cp1254 "
    "cp1255 cp1256 cp1257 cp874 iso8859_1 iso8859_2 koi8_r mac_roman cp850 cp866 cp932 euc_jp "
    "gb18030 big5 cp949"
)
_BINARY_SIGNATURES = (b"%PDF-", b"\x1f\x8b", b"\x89PNG", ZIP_SIGNATURE, OLE_SIGNATURE)
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")  # not those of logs, or ASCII's separators
_CONTROL_SHARE = 0.02
_SAMPLE_BYTES = 1 << 16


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
        own = encoding or _detected(block)
        if not encoding and _is_binary(block, own):
            raise _not_text(name)
        if not encoding and _may_be_wrong(block, own):
            current_observer().notice(
                f"{name}: read as {own}; "
                f"if letters look wrong, name another with {argument('encoding')}"
            )
        yield _decode_as(block, name, own, line).removeprefix("\ufeff")
        encoding = encoding if block.isascii() else own
        line += block.count(b"\n")


def _detected(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS.split(),
        prefer_superset=True,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"  # it names none for a log with many colour codes


def _may_be_wrong(data: bytes, guess: str) -> bool:
    lacks_its_mark = guess.endswith(("-le", "-be"))
    return lacks_its_mark or not (guess.startswith("utf") or data.isascii())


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


def _is_binary(data: bytes, encoding: str) -> bool:
    sample = data[:_SAMPLE_BYTES].decode(encoding, "replace")
    return len(_CONTROL.findall(sample)) > max(2, _CONTROL_SHARE * len(sample))


def _not_text(name: str) -> InputError:
    return InputError(f"{name}: binary data, not text; unpack it, or export it as UTF-8 text")
