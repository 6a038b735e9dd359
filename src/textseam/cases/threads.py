"""The thread that a case came from, as the case base stores it."""

import json
from dataclasses import replace

from textseam._core.database import decoding
from textseam.cases.result import Case
from textseam.text.document import Document, Message, Status


def pack_thread(case: Case, status: Status) -> str | None:
    if not case.messages:
        return None
    messages = [message.to_dict() for message in case.messages]
    fields = {"messages": messages, "fix_message": case.fix_message, "status": status}
    return json.dumps(fields, ensure_ascii=False)


def unpack_thread(stored: str) -> tuple[Document, int | None]:
    """With the index of the message that has the fix."""
    with decoding():
        fields = dict(json.loads(stored))
        thread = Document.from_messages(Message(**one) for one in fields.get("messages", ()))
        return replace(thread, status=fields.get("status", "")), fields.get("fix_message")
