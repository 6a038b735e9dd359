"""What exports call their columns."""

import re
from functools import lru_cache


def _set(names: str) -> frozenset[str]:
    return frozenset(names.split())


_RECORDS = _set("ticket case incident issue report request record bug call thread conversation doc")
_QUALIFIERS = _RECORDS | _set("full long plain raw html public work email comment message fields")
_TEXT = _set(
    "text body description content details narrative message comment comments note notes report "
    "transcript beschreibung inhalt texte texto testo tekst descripción descripcion descrição "
    "descrizione omschrijving beskrivning opis описание текст 内容 描述 本文"
)
_TITLE = _set("subject title summary headline shortdescription betreff titel titre objet asunto")
_SOLUTION = _set("resolution solution fix answer remedy reply response resolutionnotes closenotes")
_OTHER = _set("date time timestamp created updated status priority category author name problem")
# Best first. People know a record by its key or number, where an export has an id as well.
_ID = ("key", "number", "id", "no", "nr", "num", "#", "ref", "reference", "uuid", "nummer")
_LONGEST_NAME = 200


@lru_cache(maxsize=1024)
def words_of(name: str) -> tuple[str, ...]:
    """`TicketID`, `ticket_id` and ` Ticket Id ` all give ("ticket", "id")."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:_LONGEST_NAME])
    return tuple(re.findall(r"[^\W_]+|#", spaced.casefold()))


@lru_cache(maxsize=1024)
def _core(name: str) -> str:
    """The name without what merely qualifies it: "Ticket description" is a "description"."""
    words = words_of(name.rstrip(".").rpartition(".")[2])
    return "".join([word for word in words[:-1] if word not in _QUALIFIERS] + list(words[-1:]))


def names_text(name: str) -> bool:
    return _core(name) in _TEXT


def names_title(name: str) -> bool:
    return _core(name) in _TITLE


def names_solution(name: str) -> bool:
    return _core(name) in _SOLUTION


def id_rank(name: str) -> int | None:
    """How well a name suits the id of a report, 0 being best. A "customer id" does not."""
    joined = "".join(words_of(name))
    if joined == "id":
        return 0
    for rank, ending in enumerate(_ID, 1):
        if joined.endswith(ending) and joined.removesuffix(ending) in _RECORDS:
            return rank
        if joined == ending:
            return len(_ID) + rank
    return 2 * len(_ID) + 1 if joined in _RECORDS else None


def is_usual(name: str) -> bool:
    """Whether exports often have a column of this name."""
    core = _core(name)
    return any(core in names for names in (_TEXT, _TITLE, _SOLUTION, _OTHER, _ID))
