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
# "This chapter explains" points at itself, and opens a passage as well as anything.
_SELF = r"(?!\s+(?:section|chapter|part|page|guide|book|document|article|paper|lecture)\b)"
_PATTERNS = {
    language: re.compile(rf"\W{{0,8}}(?:{words})\b{_SELF}", re.IGNORECASE | re.VERBOSE)
    for language, words in _LEANING.items()
}


def leans_back(texts: Sequence[str], language: str) -> Bools:
    """Per text: whether it opens with an anaphor or a connective, or follows a colon."""
    pattern = _PATTERNS.get(language)
    return np.array(
        [
            before.endswith((":", "：")) or bool(pattern and pattern.match(text))
            for before, text in zip(["", *texts], texts, strict=False)
        ],
        dtype=bool,
    )
