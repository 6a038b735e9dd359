"""A folder of text files, mails or tickets in JSON."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.io.decoding import decode
from textseam.io.folders import files_in
from textseam.io.sources import read_bytes
from textseam.io.tables.formats import TEXT_ENDINGS, read_source
from textseam.io.tables.table import Table, TableOptions, joined, listing
from textseam.io.threads.github import is_loose_comment
from textseam.io.threads.mail import MAIL_ENDINGS, Mail, looks_like_mail, read_mails
from textseam.io.threads.trackers import layout_of


@dataclass
class Folder:
    """Each in the order that people count in."""

    texts: dict[str, str] = field(default_factory=dict)  # by relative path
    mails: list[Mail] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)  # one for each layout of JSON


def read_folder(folder: Path, options: TableOptions) -> Folder:
    found, skipped = Folder(), []
    json_files: dict[str, Path] = {}
    for path in map(Path, files_in(folder)):
        relative = path.relative_to(folder).as_posix().encode(errors="replace").decode()
        if path.is_file() and path.suffix.lower() == ".json":
            json_files[relative] = path
        elif not _add_file(found, path, relative, options):
            skipped.append(relative)
    skipped += _add_json(found, str(folder), json_files, options)
    if not (found.texts or found.mails or found.tables):
        raise InputError(
            f"{folder}: no text files (.txt), mails (.eml) or tickets (.json) in this folder; "
            "name the files to read"
        )
    if skipped:
        current_observer().notice(f"{folder}: skipped what holds no reports: {listing(skipped, 5)}")
    return found


def _add_file(found: Folder, path: Path, relative: str, options: TableOptions) -> bool:
    """False if it is neither text nor mail."""
    ending = path.suffix.lower()
    is_in_maildir = path.parent.name in ("cur", "new")  # where names have dots, but no ending
    claims_text = ending in TEXT_ENDINGS
    if not path.is_file() or not (claims_text or is_in_maildir or ending in {"", *MAIL_ENDINGS}):
        return False
    data = read_bytes(path)
    if ending in MAIL_ENDINGS or looks_like_mail(data):
        found.mails += read_mails(data, str(path), options)
        return True
    if ending and not claims_text:
        return False
    try:
        found.texts[relative] = decode(data, str(path), options.encoding)
    except InputError:
        if claims_text:
            raise
    return relative in found.texts


def _add_json(found: Folder, name: str, files: dict[str, Path], options: TableOptions) -> list[str]:
    """Returns the files that were skipped: beside texts or mails, all but a tracker's exports."""
    has_others = bool(found.texts or found.mails)
    tables = {relative: _json_table(path, has_others, options) for relative, path in files.items()}
    layouts = {relative: layout_of(table) for relative, table in tables.items()}
    # A ticket may lack the field that tells its layout, and then goes with the rest.
    usual = next(filter(None, layouts.values()), None)
    known = {c for relative, table in tables.items() if layouts[relative] for c in table.columns}
    by_layout: dict[str | None, list[Table]] = {}
    skipped = []
    for relative, table in tables.items():
        is_alike = len(known.intersection(table.columns)) > 1 or any(
            map(is_loose_comment, table.rows)
        )
        if layouts[relative] or (is_alike if usual else not has_others):
            by_layout.setdefault(layouts[relative] or usual, []).append(table)
        else:
            skipped.append(relative)
    found.tables = [replace(joined(own), name=name) for own in by_layout.values()]
    return skipped


def _json_table(path: Path, may_be_other: bool, options: TableOptions) -> Table:
    empty = Table(str(path), [], [], [])
    try:
        table = read_source(path, options)
    except InputError:
        if may_be_other:
            return empty
        raise
    return table if isinstance(table, Table) else empty
