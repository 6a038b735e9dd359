"""The containers that Office files come in."""

import io
import zipfile

from textseam._core.errors import InputError
from textseam.io import limits

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # old Office files, and new ones that have a password
ZIP_SIGNATURE = b"PK\x03\x04"


def check_archive(data: bytes, name: str) -> None:
    """Refuse a zip file (XLSX, DOCX) that is damaged, locked or too large when unpacked.

    The sizes are the declared ones, which `zipfile` never reads past.
    """
    locked = InputError(f"{name}: protected by a password; save a copy without one")
    if data.startswith(OLE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise locked
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError):
        raise InputError(
            f"{name}: damaged, or not the format that its name says; save or export it again"
        ) from None
    if any(member.flag_bits & 1 for member in members):
        raise locked
    if sum(member.file_size for member in members) > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"{name}: unpacks to more than the limit of {limits.MAX_UNPACKED_BYTES >> 20:,} MiB; "
            "divide it into smaller files"
        )
