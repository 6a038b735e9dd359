"""A short title for each segment, out of its own words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log, log1p, sqrt
from statistics import fmean
from typing import NamedTuple

import regex

from textseam.segmenting.keywords import names_topic
from textseam.text.stop_words import STOP_WORDS
from textseam.text.terms import UNSPACED, Analyzer

# Where there are no spaces, a run of Han or of Katakana is the nearest thing to a noun.
_TOKEN = regex.compile(
    rf"(\p{{Han}}+|[\p{{Katakana}}ー]+|[[\w'’-]--[{UNSPACED}]]+)|\S", regex.VERSION1
)
_SPEAKER = regex.compile(r"^[^\n.:]{1,40}: ", regex.MULTILINE)
_LONGEST_PHRASE = 3  # words
_LONGEST_TITLE = 50  # characters
_PHRASES = 2
_SINGLE_USE = 0.15  # the worth of a phrase that is said once, beside 0.7 for twice
_LEAST_NOUN_SHARE = 0.15
_SECOND_PHRASE = 0.4  # the least share of the first one's worth
_BEFORE_NOUNS = {
    "en": "a an the of in on for with about this that these those its their our your each some",
    "de": "der die das den dem des ein eine einen einem einer von mit für im zum zur",
    "es": "el la los las un una de del en con para por su sus",
    "fr": "le la les un une de du des en au aux avec pour son sa ses",
}
# Talk is full of these, and no chapter is about them.
_FILLERS = {
    "en": """okay yeah gonna wanna um uh actually basically thing things stuff kind sort lot lots
        bit little going know think say said mean means want look well right good something
        anything everything you're you've you'll they're there's here's what's let's called
        video talk last next different somehow""",
}


Stems = tuple[str, ...]


class _Phrase(NamedTuple):
    stems: Stems
    text: str
    follows_article: bool


def titles_of(texts: Sequence[str], language: str) -> list[str]:
    """Per text: the one or two phrases that it keeps using, and the others don't."""
    phrases = [list(_phrases(_SPEAKER.sub("", text), language)) for text in texts]
    totals = Counter(phrase.stems for own in phrases for phrase in own)
    return [
        _title(own, totals) or " ".join(text.split())[:_LONGEST_TITLE]
        for text, own in zip(texts, phrases, strict=True)
    ]


def _phrases(text: str, language: str) -> Iterator[_Phrase]:
    """Every short run of words that has no stop word or mark in it."""
    ignored = STOP_WORDS.get(language, frozenset()) | set(_FILLERS.get(language, "").split())
    articles, stem = set(_BEFORE_NOUNS.get(language, "").split()), Analyzer(language).stem
    run: list[regex.Match[str]] = []
    before = ""
    for token in _TOKEN.finditer(text):
        word = token[0].lower().replace("’", "'")
        if not (token[1] and names_topic(word)) or word in ignored:
            run, before = [], word
            continue
        run.append(token)
        for length in range(1, min(len(run), _LONGEST_PHRASE) + 1):
            stems = tuple(stem(one[0].lower()) for one in run[-length:])
            words = " ".join(text[run[-length].start() : token.end()].split())
            yield _Phrase(stems, words, not articles or before in articles)


def _title(phrases: list[_Phrase], totals: Counter[Stems]) -> str:
    uses = defaultdict(list)
    for phrase in phrases:
        uses[phrase.stems].append(phrase)
    worths = {stems: _worth(stems, uses, totals) for stems in uses}
    chosen: dict[Stems, str] = {}
    for stems in sorted(worths, key=lambda stems: -worths[stems]):
        if len(chosen) == _PHRASES or worths[stems] < _SECOND_PHRASE * max(worths.values()):
            break
        ((wording, _),) = Counter(phrase.text for phrase in uses[stems]).most_common(1)
        fits = len(", ".join([*chosen.values(), wording])) <= _LONGEST_TITLE
        if fits and all(set(stems).isdisjoint(other) for other in chosen):
            chosen[stems] = wording
    title = ", ".join(chosen.values())
    return title[:1].upper() + title[1:]


def _worth(stems: Stems, uses: Mapping[Stems, list[_Phrase]], totals: Counter[Stems]) -> float:
    """`uses` are those in this text, and `totals` count those in all."""

    def own_share(some: Stems) -> float:
        return len(uses[some]) / totals[some]

    words = sum(log1p(len(uses[stem,])) * sqrt(own_share((stem,))) for stem in stems)
    nouns = max(fmean(use.follows_article for use in uses[stems]), _LEAST_NOUN_SHARE)
    repeats = log(len(uses[stems])) or _SINGLE_USE / len(stems) ** 3
    return words * sqrt(repeats * own_share(stems) * nouns)
