"""A row of `split` as a case, with whatever a person has corrected in it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam._core.values import unix_lines
from textseam.cases.intake.draft import Draft
from textseam.cases.intake.edited_cuts import Parts, edited_parts
from textseam.io.tables.cells import as_key, join_paragraphs
from textseam.io.tables.numbers import count
from textseam.io.threads.fields import message_of
from textseam.splitting.result import PROBLEM, ROLES, Split, fix_message_of
from textseam.text.document import Message

Row = Mapping[str, Any]

_DISAGREE = "in some rows the fix is not in the solution; the fix is stored, so correct that one"


def from_split(split: Split) -> Draft:
    """Where a report has more parts, such as a cause, all but the first are the solution."""
    later = [split.text_of(role) for role in split.roles[1:]]
    is_open = "no_solution" in split.flags or not split.fix
    solution = join_paragraphs(later) if len(list(filter(None, later))) > 1 else split.fix_text
    return Draft(
        split.id,
        split.text.strip() if is_open and not split.messages else split.problem,
        "" if is_open else solution,
        split.metadata,
        whole=split.text,
        messages=split.messages,
        fix_message=fix_message_of(split),
    )


def from_split_row(row: Row, place: str) -> Draft:
    """Without its id and metadata. The row is as JSON has it, or a sheet's put in that shape."""
    written, flags = _parts(row, place), as_key(row.get("flags"))
    moved = edited_parts(row, place)
    was_open = "no_solution" in flags
    problem, side = _halves(moved or written, was_open and not moved, "solution_first" in flags)
    messages = [message_of(item) for item in row.get("messages") or ()]
    whole = join_paragraphs([m.text for m in messages] or [text for _, text in written])
    if messages and not side and _says(problem, whole):  # all of an open thread is in one part
        problem = messages[0].text
    draft = Draft("", problem, side, whole=whole, messages=messages, is_untrimmed=len(written) <= 2)
    if "fix" not in row:
        return draft
    if row["fix"] is None:
        return draft if was_open else replace(draft, solution="")
    if isinstance(row["fix"], str) or messages:
        return _with_fix(draft, row["fix"], was_open, bool(moved), place)
    return _with_edited_fix(draft, row["fix"], was_open, place)


def _with_fix(draft: Draft, fix: Any, was_open: bool, is_moved: bool, place: str) -> Draft:
    """The fix counts, unless it was left as it was and the solution side no longer has it."""
    texts, source = _fix_texts(fix, draft.messages, place)
    if not texts and source is not None:
        return replace(draft, solution=draft.messages[source].text, fix_message=source)
    if not texts:
        return draft if was_open else replace(draft, solution="")
    holders = [n for n, message in enumerate(draft.messages) if _says(message.text, texts[0])]
    if source not in holders:
        source = next(iter(sorted(holders, key=lambda number: number == 0)), source)
    is_as_written = _says(draft.whole, *texts) and not was_open and (is_moved or source != 0)
    if not _says(draft.solution, *texts):
        if is_as_written or not (draft.messages or draft.solution or was_open):
            return draft
        if not draft.messages and draft.solution:
            current_observer().warn(_DISAGREE)
    return replace(draft, solution=join_paragraphs(texts), fix_message=source, is_untrimmed=False)


def _with_edited_fix(draft: Draft, fix: Any, was_open: bool, place: str) -> Draft:
    """A plain report's fix follows from its parts, unless its text no longer fits its offsets."""
    spans = _spans(fix, place)
    lengths = [(span.get("end") or 0) - (span.get("start") or 0) for span in spans]
    texts = [span.get("text") or "" for span in spans]
    if lengths == list(map(len, texts)) and (spans or was_open):
        return draft
    return replace(draft, solution=join_paragraphs(texts), is_untrimmed=False)


def _fix_texts(fix: Any, messages: Sequence[Message], place: str) -> tuple[list[str], int | None]:
    """The texts, and the message that is named. Texts that stayed behind in another are stale."""
    if isinstance(fix, str):
        return [text for text in unix_lines(fix).strip().split("\n\n") if text.strip()], None
    spans = _spans([{"message": fix}] if isinstance(fix, int) else fix, place)
    texts = [span["text"] for span in spans if span.get("text")]
    if not spans or spans[0].get("message") is None:
        return texts, None
    if (source := count(spans[0]["message"], "message", place)) >= len(messages):
        raise InputError(f"{place}: its fix is in message {source}, which it lacks; count from 0")
    first = texts[:1]
    is_stale = not _says(messages[source].text, *first) and any(
        _says(m.text, *first) for m in messages
    )
    return [] if is_stale else texts, source


def _spans(fix: Any, place: str) -> list[Row]:
    kinds = {"text": str | None, "start": int | None, "end": int | None}
    if not isinstance(fix, list) or not all(
        isinstance(span, Mapping)
        and all(isinstance(span.get(key), kind) for key, kind in kinds.items())
        for span in fix
    ):
        raise InputError(f"{place}: 'fix' must list objects with 'message' or 'text'; correct it")
    return fix


def _says(text: str, *pieces: str) -> bool:
    """Whatever a spreadsheet did to their white space."""
    squeezed = "".join(text.split())
    return all("".join(piece.split()) in squeezed for piece in pieces)


def _parts(row: Row, place: str) -> Parts:
    try:
        return [(part["role"], part["text"].strip()) for part in row["parts"]]
    except (KeyError, TypeError, AttributeError):
        raise InputError(
            f"{place}: 'parts' must list objects with 'role' and 'text'; run `textseam split` again"
        ) from None


def _halves(parts: Parts, is_open: bool, is_solution_first: bool) -> tuple[str, str]:
    """The first part is the problem, and all others are the solution."""
    roles = [role for role, _ in parts]
    if is_open or not parts:
        return join_paragraphs(text for _, text in parts), ""
    first = roles[-1] if is_solution_first else roles[0]
    if set(roles) <= set(ROLES):
        first = PROBLEM
    problem = join_paragraphs(text for role, text in parts if role == first)
    return problem, join_paragraphs(text for role, text in parts if role != first)
