"""Splits as they may be shared. The cuts stay, and offsets count in the redacted text."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from textseam.splitting.result import Split
from textseam.text.redaction.redactor import Redactor, edges_of
from textseam.text.redaction.sharing import Sharing


def shared_splits(splits: Iterable[Split], sharing: Sharing) -> Iterator[Split]:
    for split in splits:
        kept = replace(split, metadata=sharing.columns(split.metadata)) if sharing else split
        if sharing.redact:  # a column that is left out still tells who is named in the text
            kept = _redacted(kept, Redactor([split.text], split.messages, split.metadata))
        yield kept
    sharing.check_columns()


def _redacted(split: Split, redactor: Redactor) -> Split:
    edges = edges_of([*split.parts, *split.fix, *split.messages])
    new = redactor.aligned(split.text, [*edges, *split.unit_starts])
    return replace(
        split,
        id=redactor.id(split.id),
        text=new.text,
        parts=tuple(map(new.piece, split.parts)),
        fix=tuple(map(new.piece, split.fix)),
        messages=tuple(redactor.message(message, new) for message in split.messages),
        unit_starts=tuple(new.offsets[start] for start in split.unit_starts),
        metadata=redactor.metadata(split.metadata),
    )
