"""All that was learnt from some reports."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from textseam._core.errors import InputError
from textseam._core.observer import current_observer
from textseam.splitting import stored
from textseam.splitting.ccs import CCS
from textseam.splitting.languages import Batch, Preparations
from textseam.splitting.method import Method
from textseam.splitting.methods import METHODS
from textseam.splitting.reports import Preparation
from textseam.splitting.result import Split, roles_of
from textseam.splitting.threads.model import FixModel
from textseam.text.encoder import Encoder
from textseam.text.languages import language_code

_SHOWN_WORDS = 5


class Learnt(NamedTuple):
    """From the reports in one language."""

    cuts: Method
    fixes: FixModel


@dataclass(frozen=True)
class Model:
    method: str
    preparations: Preparations
    learnt: Mapping[str, Learnt]  # by language

    def split(self, batch: Batch) -> list[Split]:
        splits = {
            code: iter(reports.split_by(*self.learnt[code]))
            for code, reports in batch.reports.items()
        }
        return [next(splits[code]) for code in batch.languages]

    @property
    def preparation(self) -> Preparation:
        return self.preparations.main

    @property
    def cuts(self) -> Method:
        """For the commonest language."""
        return self.learnt[self.preparation.language].cuts

    @property
    def doubt(self) -> str:
        """Why the cuts should be checked, as a clause; or nothing."""
        doubts = {code: own.cuts.doubt_ for code, own in self.learnt.items() if own.cuts.doubt_}
        which = "the reports in {}" if self.preparations.other_languages else "the reports"
        return "; ".join(f"{which.format(code)} {doubt}" for code, doubt in doubts.items())

    def warn_if_in_doubt(self, then: str) -> None:
        """`then` tells how the caller's user gets the checked reports to count."""
        if self.doubt:
            remedy = f"check ten in `textseam review`, {then}"
            current_observer().warn(f"many cuts may be wrong: {self.doubt}; {remedy}")

    @property
    def encoder_name(self) -> str:
        encoder = self.preparation.encoder
        return encoder if isinstance(encoder, str) else encoder.name

    def with_encoder(self, encoder: str | Encoder) -> Self:
        main = replace(self.preparation, encoder=encoder)
        return replace(self, preparations=replace(self.preparations, main=main))

    @property
    def log_likelihoods(self) -> list[float]:
        return self.cuts.log_likelihoods_ if isinstance(self.cuts, CCS) else []

    def associations(
        self, words: list[str] | None, top: int = 8
    ) -> dict[str, list[tuple[str, float]]]:
        if not isinstance(self.cuts, CCS):
            raise InputError(f"method {self.method!r} learns no word associations: use 'ccs'")
        words = self.cuts.common_problem_terms(_SHOWN_WORDS) if words is None else words
        return {word: self.cuts.associations(word, top) for word in words}

    def to_bytes(self) -> bytes:
        settings = {
            "method": self.method,
            "parts": list(self.preparation.roles),
            "encoder": self.encoder_name,
            "encoder_has_own_recipe": not self.preparation.is_plain,
            "language": self.preparation.language,
            "other_languages": list(self.preparations.other_languages),
        }
        states = {
            _field_prefix(code, self.preparations) + name: value
            for code, (cuts, fixes) in self.learnt.items()
            for name, value in {**cuts.state(), **fixes.state()}.items()
        }
        return stored.pack(states | settings)

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> Self:
        """`name` is what to call the file in messages."""
        fields = stored.unpack(content, name)
        try:
            method = METHODS[fields["method"]]
            language, roles = language_code(fields["language"]), roles_of(fields["parts"])
            encoder, is_plain = str(fields["encoder"]), not fields.get("encoder_has_own_recipe")
            preparations = Preparations(
                Preparation(language, roles, encoder, method.takes_hints, {}, is_plain),
                tuple(map(language_code, fields.get("other_languages", ()))),
            )
            learnt = {}
            for code in preparations.languages:
                own = _fields_under(_field_prefix(code, preparations), fields)
                learnt[code] = Learnt(method().restore(own), FixModel.restore(own, code))
            return cls(fields["method"], preparations, learnt)
        except (KeyError, ValueError, TypeError, AttributeError) as error:
            raise stored.damaged(name) from error


def _field_prefix(language: str, preparations: Preparations) -> str:
    return f"{language}/" if language in preparations.other_languages else ""


def _fields_under(prefix: str, fields: Mapping[str, Any]) -> dict[str, Any]:
    own = {name.removeprefix(prefix): fields[name] for name in fields if name.startswith(prefix)}
    return {**fields, **own}
