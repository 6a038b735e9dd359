"""Link targets as W3C Web Annotations, in Turtle, to be merged with the map."""

import json
import re
from urllib.parse import quote

from textseam.linking.result import Linked, Target

_PREFIXES = """\
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix oa: <http://www.w3.org/ns/oa#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <https://schema.org/> .
"""
_ABSOLUTE = re.compile(r"[a-z][a-z0-9+.-]*:\S+", re.IGNORECASE)
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')


def turtle(linked: Linked) -> str:
    statements = [_PREFIXES]
    for topic in linked.topics:
        statements.append(f"{_topic(topic.id)} rdfs:label {_literal(topic.label)} .\n")
        statements += map(_annotation, linked.by_topic[topic.id])
    return "\n".join(statements)


def _annotation(target: Target) -> str:
    topic = _topic(target.topic)
    source = (
        target.url.partition("#")[0] if target.url else quote(target.document, errors="replace")
    )
    page = f"{topic} foaf:page {_iri(target.url)} .\n" if target.url else ""
    return f"""{page}[] a oa:Annotation ;
    oa:motivatedBy oa:classifying ;
    oa:hasBody {topic} ;
    schema:position {target.rank} ;
    oa:hasTarget [
        a oa:SpecificResource ;
        oa:hasSource {_iri(source)} ;
        oa:hasSelector
            [ a oa:TextPositionSelector ; oa:start {target.start} ; oa:end {target.end} ] ,
            [ a oa:TextQuoteSelector ; oa:exact {_literal(target.text)} ]
    ] .
"""


def _topic(id_: str) -> str:
    """A SKOS concept keeps its name; any other topic gets one within this file."""
    is_iri = _ABSOLUTE.fullmatch(id_)
    return _iri(id_ if is_iri else "#" + quote(id_.removeprefix("#"), safe="", errors="replace"))


def _iri(text: str) -> str:
    return f"<{_NOT_IN_IRI.sub(lambda match: quote(match[0]), text)}>"


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # Turtle knows all of JSON's escapes
