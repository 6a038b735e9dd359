"""Cases as they may be shared."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from textseam.cases.result import Case, CaseMatch
from textseam.cases.store import Store
from textseam.cases.terms import CaseAnalyzer
from textseam.cases.themes.result import Theme
from textseam.text.document import Document
from textseam.text.redaction.redactor import Redactor
from textseam.text.redaction.sharing import Sharing
from textseam.text.terms import Analyzer

AnyCase = TypeVar("AnyCase", bound=Case)


def shared_cases(
    cases: Iterable[AnyCase], sharing: Sharing, store: Store | None = None
) -> list[AnyCase]:
    """The `store` that they are from knows the columns and the people of its other cases."""
    if not sharing:
        return list(cases)

    def masked_id(id: str) -> str:
        redactor = redactor_of(store.case(store.require(id))) if store else Redactor([], [], {})
        return redactor.id(id)

    shared = [_shared(case, sharing, masked_id) for case in cases]
    columns = store.sql.execute("SELECT DISTINCT name FROM fields") if store else ()
    sharing.check_columns(also=(name for (name,) in columns))
    return shared


def shared_themes(themes: Sequence[Theme], sharing: Sharing) -> list[Theme]:
    """The grouping stays. A keyword goes if redacting took it out of all of the problems."""
    if not sharing:
        return list(themes)
    cases = [case for theme in themes for case in theme.cases]
    new = dict(zip((case.id for case in cases), shared_cases(cases, sharing), strict=True))

    def shared(theme: Theme) -> Theme:
        own = tuple(new[id] for id in theme.ids)
        fixes = (replace(fix, cases=tuple(new[id] for id in fix.ids)) for fix in theme.fixes)
        keywords = _left_in((case.problem for case in own), theme.keywords)
        return replace(theme, cases=own, fixes=tuple(fixes), keywords=keywords)

    return list(map(shared, themes))


def redactor_of(case: Case, *more_texts: str) -> Redactor:
    texts = [*(message.text for message in case.messages), case.problem, case.solution]
    return Redactor([*texts, *more_texts], case.messages, case.metadata)


def redacted_case(case: AnyCase, redactor: Redactor) -> AnyCase:
    return replace(
        case,
        id=redactor.id(case.id),
        problem=redactor.text(case.problem),
        solution=redactor.text(case.solution),
        metadata=redactor.metadata(case.metadata),
        messages=Document.from_messages(map(redactor.message, case.messages)).messages,
    )


def revision_for(store: Store, number: int, texts: Mapping[str, str]) -> Mapping[str, str]:
    """A case base that was redacted stays so."""
    if not store.setting("redacted"):
        return texts
    redactor = redactor_of(store.case(number), *texts.values())
    return {name: redactor.text(text) for name, text in texts.items()}


def _shared(case: AnyCase, sharing: Sharing, masked_id: Callable[[str], str]) -> AnyCase:
    kept = replace(case, metadata=sharing.columns(case.metadata))
    if not sharing.redact:
        return kept
    new = redacted_case(kept, redactor_of(case))
    if not isinstance(new, CaseMatch):
        return new
    words = _left_in([new.problem, new.solution], new.matched_words)
    others = tuple(map(masked_id, new.same_solution))
    return replace(new, matched_words=words, same_solution=others)


def _left_in(texts: Iterable[str], words: Iterable[str]) -> tuple[str, ...]:
    left = set(CaseAnalyzer("none").words(" ".join(texts)))
    return tuple(word for word in words if left.issuperset(Analyzer("none").words(word)))
