"""Whether a passage can open here, or leans on the text before it."""

import re
from collections.abc import Sequence

import numpy as np

from textseam._core.arrays import Bools

_LEANING = {
    "en": """this|these|that|those|it|its|they|their|he|she|his|her|such|which|here
        |therefore|thus|hence|consequently|then|because|as\\ a\\ result|in\\ th(?:is|at)\\ case
        |however|but|yet|nevertheless|instead|otherwise|conversely|in\\ contrast
        |on\\ the\\ other\\ hand|also|moreover|furthermore|similarly|likewise|in\\ addition
        |for\\ example|for\\ instance|in\\ other\\ words|in\\ fact""",
    "de": "dies(?:e[mnrs]?)?|daher|deshalb|also|aber|jedoch|außerdem|andererseits|dabei|dazu",
    "es": "est[aeo]s?|por\\ (?:lo\\ )?tanto|sin\\ embargo|pero|además|por\\ otro\\ lado|así",
    "fr": "ce(?:la|ci|tte|s|t)?|donc|ainsi|mais|cependant|toutefois|de\\ plus|en\\ revanche",
}
# The strictest of those: words that mean nothing without what came before. "It is" seldom is one.
_REFERRING = {
    "en": r"""(?:(?:but|so|however|of\ course|at|in|with|for|while|since|because|all),?\s)?
        (?:this|these)|that|those|such|its|they|their|he|she|his|her
        |it(?!['’]s|\ (?:is|was|turns|remains|suffices|seems|\w+\ be)\b)|here(?!['’]s|\ is|\ are)
        |the\ (?:former|latter)|therefore|thus|hence|in\ other\ words""",
    "de": "dies(?:e[mnrs]?)?|dabei|dazu",
    "es": "est[aeo]s?",
    "fr": "ce(?:la|ci|tte|s|t)?",
}
# "This chapter explains" points at itself, and opens a passage as well as anything.
_SELF = r"(?!\s+(?:section|chapter|part|page|guide|book|document|article|paper|lecture)\b)"


def leans_back(texts: Sequence[str], language: str) -> Bools:
    """Per text: whether it opens with an anaphor or a connective, or follows a colon."""
    pattern = _opening(_LEANING.get(language))
    return np.array(
        [
            before.endswith((":", "：")) or bool(pattern and pattern.match(text))
            for before, text in zip(["", *texts], texts, strict=False)
        ],
        dtype=bool,
    )


def refers_back(texts: Sequence[str], language: str) -> Bools:
    """Per text: whether it opens with an anaphor."""
    pattern = _opening(_REFERRING.get(language))
    return np.array([bool(pattern and pattern.match(text)) for text in texts], dtype=bool)


def _opening(words: str | None) -> re.Pattern[str] | None:
    flags = re.IGNORECASE | re.VERBOSE
    return re.compile(rf"\W{{0,8}}(?:{words})\b{_SELF}", flags) if words else None
