"""What the name of a field in the metadata says of its value."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from textseam.text.redaction.credentials import SECRET_NAME
from textseam.text.redaction.masks import CARD, PHONE, SECRET

_PERSON = re.compile(
    r"""(?:(?:^|_)(?:author|reporter|assignee|request[eo]r|submitter|creator|caller|owner|user|agent
        |customer|contact|sender|recipient|watcher|participant|reviewer|approver|technician|employee
        |manager|lead|actor|person|by|assigned_to|requested_for)s?
        (?<!user_agent)(?<!group_by)(?<!blocked_by)(?<!caused_by)
        (?:_(?:display_|full_|first_|last_|user_?)?name|_id|_login)?
      | ^(?:from|to|cc|bcc|login)
      | (?:^|_)(?:(?:first|last|full|given|family|sur|nick|user)_?name))$""",
    re.VERBOSE,
)
_PHONE = re.compile(
    r"(?:^|_)(?:(?:tele|cell)?phone|tel|telefon|mobile|fax)(?:_?(?:number|no|nr))?$"
)
_CARD = re.compile(r"(?:^|_)(?:credit_card|(?:card|cc)_(?:number|no))$")
_OF_AN_ACCOUNT = frozenset({"display_name", "login", "username", "email_address"})
_ALIAS = re.compile(r"(?:name|login|^key|^email(?:_address)?|^(?:account_)?id|^value)$")
_LEADS_TO_ACCOUNT = re.compile(r"(?:_id|urls?|^self|^link|avatar\w*)$")
_SEVERAL = re.compile(r";|,(?=[^,]*[@,])|,(?= ?\w+ \w\w)")  # but "Lee, Ann" is one
_LONGEST_NAME = 200


@lru_cache(maxsize=4096)
def _spelling(name: str) -> str:
    """ "Custom field (Contact Name) 2" gives "custom_field_contact_name"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[-_LONGEST_NAME:])
    return "_".join(re.findall(r"[^\W\d_]+", spaced.casefold()))


@lru_cache(maxsize=4096)
def placeholder_for(name: str) -> str | None:
    """For whatever a field of this name holds."""
    kinds = (SECRET_NAME, SECRET), (_PHONE, PHONE), (_CARD, CARD)
    return next((kind for pattern, kind in kinds if pattern.search(_spelling(name))), None)


@lru_cache(maxsize=4096)
def names_person(name: str) -> bool:
    return bool(_PERSON.search(_spelling(name)))


def is_account(name: str, record: Mapping[str, Any]) -> bool:
    """Whether the record describes one person, as trackers do."""
    return names_person(name) or any(_spelling(str(key)) in _OF_AN_ACCOUNT for key in record)


def identifies(name: str) -> bool:
    """Whether this field of an account tells whose it is."""
    return bool(_ALIAS.search(_spelling(name)) or _LEADS_TO_ACCOUNT.search(_spelling(name)))


def aliases_in(account: Mapping[str, Any]) -> list[str]:
    values = (value for name, value in account.items() if _ALIAS.search(_spelling(str(name))))
    return [str(value) for value in values if is_filled(value)]


def listed_in(value: Any) -> Iterator[str]:
    """The people in a field, which may have several."""
    text = str(value)
    is_list = len(text) <= _LONGEST_NAME**2
    return filter(None, map(str.strip, _SEVERAL.split(text) if is_list else [text]))


def is_filled(value: Any) -> bool:
    return isinstance(value, str | int | float) and not isinstance(value, bool) and value != ""
