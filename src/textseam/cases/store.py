"""Cases, their metadata and the settings, inside one transaction."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from textseam._core.arrays import Ints
from textseam._core.checks import suggestion
from textseam._core.database import decoding
from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.cases.intake.draft import Draft, wording
from textseam.cases.result import Case
from textseam.cases.threads import pack_thread, unpack_thread
from textseam.io.reports.ids import looks_made_up
from textseam.io.tables.cells import as_key
from textseam.io.tables.table import listing
from textseam.text.digest import text_hash
from textseam.text.document import Document

_SELECT = (
    "SELECT id, problem, solution, revised, metadata, thread"
    " FROM cases LEFT JOIN origins USING (number)"
)
_LONGEST_FIELD = 200  # characters of a value that filters compare
_SHARED_ID = "some tickets have the id of a different one, and are stored as ID@TIME"
_REPLACED = "some cases were replaced by wholly different ones, as their ids were the same numbers"
_GAVE_WAY = (
    "some cases had made-up ids that new ones really have, and are now named by their content"
)


class Store:
    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self.sql = connection
        self.name = name
        self.changed: set[int] = set()  # the cases' numbers

    def value(self, query: str, *parameters: Any) -> Any:
        """The first value of a query's result, if it has any."""
        row = self.sql.execute(query, parameters).fetchone()
        return row[0] if row else None

    def setting(self, name: str) -> Any:
        return self.value("SELECT value FROM settings WHERE name = ?", name)

    def set(self, **settings: Any) -> None:
        self.sql.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())

    def size(self) -> int:
        return int(self.value("SELECT count(*) FROM cases"))

    def cases(self) -> list[Case]:
        return list(map(_case, self.sql.execute(f"{_SELECT} ORDER BY number")))

    def case(self, number: int) -> Case:
        return _case(self.sql.execute(f"{_SELECT} WHERE number = ?", [number]).fetchone())

    def threads(self) -> Iterator[Document]:
        """Those that the cases came from, under the cases' ids."""
        query = "SELECT id, thread FROM cases JOIN origins USING (number) WHERE thread IS NOT NULL"
        for id, stored in self.sql.execute(query).fetchall():
            yield replace(unpack_thread(stored)[0], id=id)

    def id_of(self, number: int) -> str:
        return str(self.value("SELECT id FROM cases WHERE number = ?", number))

    def find(self, id: str) -> int | None:
        number: int | None = self.value("SELECT number FROM cases WHERE id = ?", id)
        return number

    def look_up(self, id: str) -> int | None:
        """As people type it: in any case, unless that leaves a choice."""
        if (number := self.find(id)) is not None or id.lower() == id.upper():
            return number
        self.sql.create_function("casefold", 1, str.casefold)
        test = "id = ? COLLATE NOCASE" if id.isascii() else "casefold(id) = casefold(?)"
        rows = self.sql.execute(f"SELECT number FROM cases WHERE {test}", [id]).fetchall()
        return rows[0][0] if len(rows) == 1 else None

    def require(self, id: str) -> int:
        if (number := self.look_up(id)) is None:
            raise InputError(f"{self.name}: no case {id!r}; a search or an export shows the ids")
        return number

    def put(self, drafts: list[Draft]) -> Counter[str]:
        """Store the drafts, and count what became of them."""
        return Counter(self._put(draft, self.id_for(draft)) for draft in drafts)

    def id_for(self, draft: Draft) -> str:
        """A draft without an id of its own never takes that of a different case."""
        if draft.has_own_id:
            return self._distinct_id(draft)
        query = "SELECT id FROM cases WHERE fingerprint = ?1 OR id = ?1"
        if known := self.value(query, draft.fingerprint):
            return str(known)
        number = self.find(draft.id)
        is_free = number is None or (draft.may_own_id and self._is_correction(number, draft))
        return draft.id if draft.id and is_free else draft.fingerprint

    def _is_correction(self, number: int, draft: Draft) -> bool:
        """Whether all agrees with a stored case but the solution, or the cut."""
        stored = self.case(number)
        is_same = stored.problem == draft.problem or self._has_wording(number, stored, draft)
        return is_same and set(fields_of(stored.metadata)) == set(fields_of(draft.metadata))

    def _distinct_id(self, draft: Draft) -> str:
        """Two trackers may give one number to tickets that differ in both title and time."""
        messages = draft.report.messages if draft.report else draft.messages
        if messages and messages[0].time and (number := self.find(draft.id)):
            own, stored = messages[0], next(iter(self.case(number).messages), messages[0])
            titles = {message.text.partition("\n")[0].strip() for message in (own, stored)}
            if stored.time not in ("", own.time) and len(titles) > 1:
                current_observer().warn(_SHARED_ID)
                return f"{draft.id}@{own.time}"
        return draft.id

    def _make_way(self, draft: Draft, id: str) -> None:
        """A case that only borrowed its id gives it up to a different one that really has it."""
        if not (draft.has_own_id and looks_made_up(id) and (number := self.find(id))):
            return
        stored = self.case(number)
        is_same = stored.problem == draft.problem or stored.solution == draft.solution != ""
        if is_same or self._has_wording(number, stored, draft):
            return
        if self.value("SELECT made_up_id FROM origins WHERE number = ?", number):
            self.sql.execute(
                "UPDATE OR IGNORE cases SET id = fingerprint WHERE number = ?", [number]
            )
            self.changed.add(number)
            current_observer().warn(_GAVE_WAY)
        elif not stored.revised:
            current_observer().warn(_REPLACED)

    def _put(self, draft: Draft, id: str) -> str:
        self._make_way(draft, id)
        case = Case(
            id=id,
            problem=draft.problem,
            solution=draft.solution,
            revised=draft.revised,
            metadata=draft.metadata,
            messages=Document.from_messages(draft.messages).messages,
            fix_message=draft.fix_message if draft.solution else None,
        )
        if (number := self.find(id)) is None:
            query = "INSERT INTO cases (id, problem, solution, revised, metadata, fingerprint)"
            number = self.sql.execute(f"{query} VALUES (?, '', '', 0, '{{}}', '')", [id]).lastrowid
            is_borrowed = not draft.has_own_id and id != draft.fingerprint
            self.sql.execute("INSERT INTO origins VALUES (?, ?, NULL, NULL)", [number, is_borrowed])
            self._replace(number or 0, case, draft)
            return "added"
        stored = self.case(number)
        if stored.revised:
            erasures = self.erasures(number)
            case = with_texts(case, lambda text: erasures.get(text_hash(text), text))
            solution = stored.solution or self._late_solution(number, draft)
            self.change(number, replace(stored, solution=solution, metadata=case.metadata))
            if case.messages:  # the thread may have grown, or lost its private notes
                source = case.fix_message if solution == draft.solution else stored.fix_message
                self._keep_origin(number, replace(case, fix_message=source), draft)
            return "kept" if solution == stored.solution else "updated"
        if self._has_cut_of(number, stored, draft):
            case = replace(stored, metadata=case.metadata)
            self.change(number, case)
        else:
            self._replace(number, case, draft)
        return "unchanged" if case == stored else "updated"

    def _replace(self, number: int, case: Case, draft: Draft) -> None:
        self.sql.execute(
            "UPDATE cases SET fingerprint = ?, cut_supplied = ?,"
            " report_wording = coalesce(?, report_wording) WHERE number = ?",
            [draft.fingerprint, not draft.report, draft.report and wording(draft.text), number],
        )
        self.change(number, case)
        self._keep_origin(number, case, draft)

    def _keep_origin(self, number: int, case: Case, draft: Draft) -> None:
        thread = pack_thread(case, draft.report.status if draft.report else "")
        self.sql.execute(
            "INSERT INTO origins VALUES (?1, 0, ?2, ?3)"
            " ON CONFLICT (number) DO UPDATE SET wording = ?2, thread = ?3",
            [number, wording(draft.whole) if draft.whole else None, thread],
        )

    def _has_cut_of(self, number: int, stored: Case, draft: Draft) -> bool:
        """Whether someone supplied this report's cut, and perhaps mended its words as well."""
        is_supplied = self.value("SELECT cut_supplied FROM cases WHERE number = ?", number)
        return bool(draft.report and is_supplied) and self._has_wording(number, stored, draft)

    def _has_wording(self, number: int, stored: Case, draft: Draft) -> bool:
        query = "SELECT report_wording, wording FROM cases LEFT JOIN origins USING (number)"
        seen = self.sql.execute(f"{query} WHERE number = ?", [number]).fetchone()
        return wording(draft.text) in (*seen, wording(f"{stored.problem} {stored.solution}"))

    def _late_solution(self, number: int, draft: Draft) -> str:
        """For a revised case that has none: the draft's, unless someone ruled that out."""
        if self.value("SELECT solution_revised FROM cases WHERE number = ?", number):
            return ""
        return "" if self._has_cut_of(number, self.case(number), draft) else draft.solution

    def erasures(self, number: int) -> dict[str, str]:
        query = "SELECT text_hash, text FROM erasures WHERE number = ?"
        return dict(self.sql.execute(query, [number]).fetchall())

    def keep_thread(self, number: int, case: Case) -> None:
        """Its messages, in place of those that are stored."""
        if stored := self.value("SELECT thread FROM origins WHERE number = ?", number):
            thread = pack_thread(case, unpack_thread(stored)[0].status)
            self.sql.execute("UPDATE origins SET thread = ? WHERE number = ?", [thread, number])

    def change(self, number: int, case: Case) -> None:
        """Store a case, and leave what its changes make stale for the indexing to fill in."""
        old = self.case(number)
        metadata = json.dumps(case.metadata, ensure_ascii=False)
        self.sql.execute(
            "UPDATE cases SET problem = ?, solution = ?, revised = ?, metadata = ?"
            " WHERE number = ?",
            [case.problem, case.solution, case.revised, metadata, number],
        )
        if case.metadata != old.metadata:
            self.changed.add(number)
            self.sql.execute("DELETE FROM fields WHERE number = ?", [number])
            rows = [(name, value, number) for name, value in fields_of(case.metadata)]
            self.sql.executemany("INSERT OR IGNORE INTO fields VALUES (?, ?, ?)", rows)
        if (case.problem, case.solution) != (old.problem, old.solution):
            self.changed.add(number)
            self.sql.execute("DELETE FROM features WHERE number = ?", [number])
            if case.solution:  # a case without one is no answer
                self.sql.execute("INSERT INTO features (number) VALUES (?)", [number])

    def numbers(self) -> Ints:
        rows = self.sql.execute("SELECT number FROM cases ORDER BY number")
        return np.array([number for (number,) in rows], dtype=np.int64)

    def has_field(self, name: str) -> bool:
        return self.value("SELECT 1 FROM fields WHERE name = ?", name.casefold()) is not None

    def check_field(self, name: str) -> None:
        if not (self.has_field(name) or name.casefold() == "id"):
            names = [row[0] for row in self.sql.execute("SELECT DISTINCT name FROM fields")]
            remedy = f"filter by {listing(names)}" if names else "leave out the filter"
            nearest = suggestion(name.casefold(), names)
            raise InputError(f"{self.name}: no case has the field {name!r}{nearest}; {remedy}")

    def field_values(self, name: str, numbers: Ints | None) -> list[tuple[str, int]]:
        """As `fields_of` gives them, each with its case's number; of all cases, or of these."""
        if name == "id" and not self.has_field(name):
            query, parameters = "SELECT id, number FROM cases WHERE 1", []
        else:
            index = "" if numbers is None else "INDEXED BY fields_by_case"
            query, parameters = f"SELECT value, number FROM fields {index} WHERE name = ?", [name]
        if numbers is not None:
            query += " AND number IN (SELECT value FROM json_each(?))"
            parameters.append(json.dumps(numbers.tolist()))
        rows = self.sql.execute(query, parameters).fetchall()
        return [(value.casefold(), number) for value, number in rows] if name == "id" else rows


def with_texts(case: Case, change: Callable[[str], str]) -> Case:
    """With each text of its thread and its metadata changed."""

    def changed(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: changed(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(changed, value))
        return change(value) if isinstance(value, str) else value

    messages = (replace(m, text=change(m.text), author=change(m.author)) for m in case.messages)
    thread = Document.from_messages(messages)
    return replace(case, messages=thread.messages, metadata=changed(case.metadata))


def _case(row: tuple[Any, ...]) -> Case:
    with decoding():
        id, problem, solution, revised, metadata, stored = row
        fields = dict(json.loads(metadata))
    case = Case(id=id, problem=problem, solution=solution, revised=bool(revised), metadata=fields)
    if stored is None:
        return case
    thread, fix_message = unpack_thread(stored)
    return replace(case, messages=thread.messages, fix_message=fix_message)


def fields_of(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Names and values as filters compare them: nested names dotted, each item of a list alone."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from fields_of(item, (*path, key))
    elif isinstance(value, list):
        for item in value:
            yield from fields_of(item, path)
    else:
        yield ".".join(path).casefold(), as_key(value)[:_LONGEST_FIELD].casefold()
