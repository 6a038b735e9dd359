"""SKOS concepts, in Turtle, N-Triples or RDF/XML. Nothing that a map points to is fetched."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from textseam._core.errors import InputError
from textseam._core.extras import require
from textseam.io.decoding import decode
from textseam.linking.topic_maps.topic import Topic

if TYPE_CHECKING:
    from rdflib import Graph

# JSON-LD is not among them: reading it means fetching its context.
SYNTAXES = {".ttl": "turtle", ".nt": "turtle", ".rdf": "xml", ".xml": "xml", ".owl": "xml"}

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_GROUPS = {f"{_SKOS}{kind}" for kind in ("ConceptScheme", "Collection", "OrderedCollection")}
_NOTES = {f"{_SKOS}definition", f"{_SKOS}scopeNote"}
# Where a note that is a resource has its text, the likeliest first.
_NOTE_TEXTS = (
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#value",
    "http://www.w3.org/2008/05/skos-xl#literalForm",
    "http://www.w3.org/2000/01/rdf-schema#comment",
    "http://purl.org/dc/terms/description",
    "http://www.w3.org/2000/01/rdf-schema#label",
)
_BASE = "https://topics.invalid/"  # for relative names, which would otherwise take a local path

Properties = dict[str, list[Any]]


def read_skos(data: bytes, name: str, syntax: str, language: str) -> list[Topic]:
    """The concepts, by label. Texts are taken in `language` where the map has it."""
    concepts = _concepts(_parse(data, name, syntax))
    if not concepts:
        raise InputError(f"{name}: no SKOS concepts; give each topic a skos:prefLabel")
    topics = []
    for node, properties in concepts.items():
        label, *synonyms = _texts(properties["prefLabel"], language)
        others = properties["altLabel"] + properties["hiddenLabel"]
        synonyms += _texts(others, language, fall_back=False)
        notes = _texts(properties["definition"] or properties["scopeNote"], language)
        parents = sorted({_id(parent) for parent in properties["broader"] if parent in concepts})
        id_ = _id(node) if ":" in node else label  # a blank node has no lasting name
        topics.append(Topic(id_, label, tuple(synonyms), " ".join(notes), tuple(parents)))
    return sorted(topics, key=lambda topic: (topic.label.casefold(), topic.id))


def _parse(data: bytes, name: str, syntax: str) -> "Graph":
    graph: Graph = require("rdflib", "skos").Graph()
    content = data if syntax == "xml" else re.sub(r"\r\n?", "\n", decode(data, name))
    try:
        with _quiet_rdflib():
            return graph.parse(data=content, format=syntax, publicID=_BASE)
    except Exception as error:  # the parsers' errors share no base class
        line = re.search(r"(?:at line |:)(\d+)(?: of|:\d+:)", str(error))
        place = f"{name}, line {line[1]}" if line else name
        kind = "RDF/XML" if syntax == "xml" else "Turtle"
        raise InputError(f"{place}: not valid {kind}; mend it, or export the map again") from error


@contextmanager
def _quiet_rdflib() -> Iterator[None]:
    """It logs a traceback for every malformed date, and we read no dates."""
    logger = logging.getLogger("rdflib")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def _concepts(graph: "Graph") -> dict[Any, Properties]:
    """Whatever has a preferred label, but for schemes and collections."""
    nodes: dict[Any, Properties] = defaultdict(lambda: defaultdict(list))
    groups = set()
    for subject, predicate, value in graph:
        if str(value) in _GROUPS:
            groups.add(subject)
        elif str(predicate) == f"{_SKOS}narrower":
            nodes[value]["broader"].append(subject)
        elif str(predicate) in _NOTES:
            nodes[subject][str(predicate).removeprefix(_SKOS)] += _note(graph, value)
        elif str(value).strip():
            nodes[subject][str(predicate).removeprefix(_SKOS)].append(value)
    return {node: own for node, own in nodes.items() if own["prefLabel"] and node not in groups}


def _note(graph: "Graph", node: Any) -> list[Any]:
    """Its literals. A resource that only names a document elsewhere has none."""
    from rdflib import Literal, URIRef

    for values in ([node], *(graph.objects(node, URIRef(name)) for name in _NOTE_TEXTS)):
        if literals := [value for value in values if isinstance(value, Literal) and value.strip()]:
            return literals
    return []


def _texts(literals: list[Any], language: str, fall_back: bool = True) -> list[str]:
    """Those in the language, and untagged ones; failing that, in English or any one language."""
    by_language = defaultdict(list)
    for literal in sorted(literals, key=str):
        tag = getattr(literal, "language", None) or ""
        by_language[tag.lower().split("-")[0]].append(" ".join(literal.split()))
    own = by_language.get(language, []) + by_language.get("", [])
    if own or not (fall_back and by_language):
        return own
    return by_language.get("en") or by_language[min(by_language)]


def _id(node: Any) -> str:
    return str(node).removeprefix(_BASE)
