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
    "de": r"""dies(?:e[mnrs]?)?|das\ (?:ist|war|heißt)|er|sie|sein(?:e[mnrs]?)?|ihr(?:e[mnrs]?)?
        |solche[mnrs]?|hier|dort|da(?:bei|zu|her|durch|mit|von|für|nach|rum|rauf|nn)|deshalb
        |deswegen|also|so(?:mit)?|denn|aber|doch|jedoch|allerdings|trotzdem|dennoch|sonst|auch
        |außerdem|zudem|ebenso|andererseits|zum\ Beispiel""",
    "es": r"""est[aeo]s?|es[aeo]s?|él|ell[aeo]s?|sus?|dich[ao]s?|aquí|por\ (?:lo\ )?tanto|así
        |por\ (?:eso|ello|ejemplo|otro\ lado)|entonces|luego|sin\ embargo|no\ obstante|pero
        |en\ cambio|además|también|asimismo|es\ decir|de\ hecho""",
    "fr": r"""ce(?:la|ci|tte|s|t|lui|lle|lles|ux)?|c(?=['’])|ça|ils|elles?|s(?:on|a|es)|leurs?|ici
        |il(?!\ (?:y|faut|existe)\b)|donc|ainsi|alors|puis|ensuite|car|mais|or|cependant|toutefois
        |pourtant|néanmoins|sinon|en\ (?:revanche|effet|outre)|de\ (?:plus|même)|par\ exemple""",
    "it": r"""quest[aeio]|ciò|tal[ei]|ess[aeio]|egli|lui|lei|qui|quindi|perciò|pertanto|così|poi
        |ma|però|tuttavia|invece|altrimenti|anche|inoltre|infatti|(?:ad|per)\ esempio""",
    "nl": r"""dit|deze|dat|die|hij|zij|ze|hun|haar|(?:daar|hier)\w*|dus|zo|dan|want|maar|toch
        |echter|anders|ook|bovendien|bijvoorbeeld""",
    "pt": r"""es[st][ae]s?|is[st]o|[nd]es[st][ae]s?|el[ae]s?|seus?|suas?|aqui|portanto|assim|então
        |por\ (?:isso|exemplo|outro\ lado)|mas|porém|contudo|no\ entanto|entretanto|também
        |além\ disso|ou\ seja""",
    "ru": r"""(?:(?:в|на|при|для|из|после)\ )?эт\w{1,3}|так\w{0,3}|он[аио]?|его|е[её]|их|здесь|там
        |поэтому|тогда|затем|значит|следовательно|но|а|и|однако|иначе|кроме\ того|например
        |то\ есть|иными\ словами""",
    "ja": """[こそ][のれこうち]|同|彼|また|さらに|しかし|だが|ただ|でも|一方|なお|そして|したがって
        |従って|よって|だから|つまり|すなわち|例えば|たとえば""",
    "zh": """[这這那该該此其他她它但而也又]|因此|所以|于是|於是|然而|然后|然後|不过|不過|否则|否則
        |另外|同时|同時|例如|比如""",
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
_WORD_END = r"(?:\b|(?<=[\u3040-\u9fff]))"  # Chinese and Japanese have no spaces
# "This chapter explains" points at itself, and opens a passage as well as anything.
_SELF = r"(?!\s+(?:section|chapter|part|page|guide|book|document|article|paper|lecture)\b)"


def leans_back(texts: Sequence[str], language: str) -> Bools:
    """Per text: whether it opens with an anaphor or a connective, or follows a colon."""
    return _open_with(_LEANING.get(language), texts) | follows_colon(texts)


def follows_colon(texts: Sequence[str]) -> Bools:
    return np.array([text.endswith((":", "：")) for text in ["", *texts][:-1]], dtype=bool)


def refers_back(texts: Sequence[str], language: str) -> Bools:
    """Per text: whether it opens with an anaphor."""
    return _open_with(_REFERRING.get(language), texts)


def _open_with(words: str | None, texts: Sequence[str]) -> Bools:
    flags = re.IGNORECASE | re.VERBOSE
    pattern = re.compile(rf"\W{{0,8}}(?:{words}){_WORD_END}{_SELF}", flags) if words else None
    return np.array([bool(pattern and pattern.match(text)) for text in texts], dtype=bool)
