"""All that was learnt from some reports."""

from dataclasses import dataclass, replace
from typing import Self

from textseam._core.errors import InputError
from textseam.splitting import stored
from textseam.splitting.ccs import CCS
from textseam.splitting.method import Method
from textseam.splitting.methods import METHODS
from textseam.splitting.reports import Preparation, Reports
from textseam.splitting.result import Split, roles_of
from textseam.splitting.threads.model import FixModel
from textseam.text.encoder import Encoder
from textseam.text.languages import language_code

_SHOWN_WORDS = 5


@dataclass(frozen=True)
class Model:
    method: str
    preparation: Preparation
    cuts: Method
    fixes: FixModel

    def split(self, reports: Reports) -> list[Split]:
        return reports.split_by(self.cuts, self.fixes)

    @property
    def encoder_name(self) -> str:
        encoder = self.preparation.encoder
        return encoder if isinstance(encoder, str) else encoder.name

    def with_encoder(self, encoder: str | Encoder) -> Self:
        return replace(self, preparation=replace(self.preparation, encoder=encoder))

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
        }
        return stored.pack({**self.cuts.state(), **self.fixes.state(), **settings})

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> Self:
        """`name` is what to call the file in messages."""
        fields = stored.unpack(content, name)
        try:
            cuts = METHODS[fields["method"]]().restore(fields)
            language, roles = language_code(fields["language"]), roles_of(fields["parts"])
            encoder, is_plain = str(fields["encoder"]), not fields.get("encoder_has_own_recipe")
            preparation = Preparation(language, roles, encoder, cuts.takes_hints, {}, is_plain)
            return cls(fields["method"], preparation, cuts, FixModel.restore(fields, language))
        except (KeyError, ValueError, TypeError, AttributeError) as error:
            raise stored.damaged(name) from error
