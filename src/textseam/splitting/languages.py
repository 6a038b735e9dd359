"""Reports in several languages: each language is prepared, learnt and split by itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from textseam.splitting.reports import Preparation, Reports
from textseam.splitting.sample import Samples
from textseam.text.document import Document
from textseam.text.languages import language_among


class Batch(NamedTuple):
    languages: list[str]  # per report
    reports: Mapping[str, Reports]


@dataclass(frozen=True)
class Preparations:
    main: Preparation  # of the commonest language
    other_languages: tuple[str, ...] = ()

    @property
    def languages(self) -> tuple[str, ...]:
        return self.main.language, *self.other_languages

    def of(self, language: str) -> Preparation:
        return replace(self.main, language=language)

    def batch(self, documents: Sequence[Document]) -> Batch:
        found = [language_among(document.text, self.languages) for document in documents]
        groups: dict[str, list[Document]] = {language: [] for language in self.languages}
        for language, document in zip(found, documents, strict=True):
            groups[language].append(document)
        return Batch(found, {code: self.of(code).reports(own) for code, own in groups.items()})

    def samples(self, batch: Batch) -> Samples:
        return {code: self.main.sample(reports) for code, reports in batch.reports.items()}
