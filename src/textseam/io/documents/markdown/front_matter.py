"""The fields in YAML or TOML with which a Markdown file may begin."""

import json
import re
import tomllib
from typing import Any

import yaml

from textseam._core.observer import current_observer
from textseam._core.values import plain

_FRONT_MATTER = re.compile(
    r"""\ufeff?[\r\n]*+
    (?:(?P<yaml>---)[ \t]*[\r\n]+(?=\#|["']?[\w$-][\w .-]*["']?:)|\+\+\+[ \t]*[\r\n])
    (?P<fields>.*?)(?<=[\r\n])(?(yaml)(?:---|\.\.\.)|\+\+\+)[ \t]*(?=[\r\n]|\Z)""",
    re.DOTALL | re.VERBOSE,
)
_PROSE = re.compile(r"\A#|(?:\r?\n){2}[^\s#-][^:\n]*$", re.MULTILINE)
# YAML's own rules would make false of "no", 1.1 of "1.10" and 750 of "12:30".
_EXACT_VALUE = re.compile(
    r"true|false|null|0|-?[1-9]\d{0,14}|-?(?:0|[1-9]\d{0,6})\.\d{0,3}[1-9]", re.ASCII
)
_LONGEST = 50_000  # characters; every segment repeats the fields


def front_matter(text: str, name: str) -> tuple[int, dict[str, Any]]:
    """Where it ends, which is 0 if there is none, and its fields."""
    found = _FRONT_MATTER.match(text)
    if not found or found.end() > _LONGEST:
        return 0, {}
    try:
        fields = _fields(found["fields"], is_yaml=bool(found["yaml"]))
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        if _PROSE.search(found["fields"]):  # between two rules
            return 0, {}
        cause = getattr(error, "problem", None) or error
        current_observer().warn(f"{name}: front matter is kept as one field ({cause})")
        return found.end(), {"front_matter": found["fields"].strip()}
    # In a row's metadata, `segments` would ask for a count.
    return found.end(), {
        f"front_matter.{key}" if key == "segments" else key: value for key, value in fields.items()
    }


def _fields(written: str, is_yaml: bool) -> dict[str, Any]:
    if not is_yaml:
        return dict(plain(tomllib.loads(written)))
    if not isinstance(root := yaml.compose(written, yaml.BaseLoader), yaml.MappingNode):
        raise ValueError("no names with values")
    return dict(_value(root, set()))


def _value(node: yaml.Node, seen: set[yaml.Node]) -> Any:
    if node in seen:  # aliases can make a short text huge
        raise ValueError("it has an alias")
    seen.add(node)
    if isinstance(node, yaml.MappingNode):
        return {str(_value(key, seen)): _value(item, seen) for key, item in node.value}
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, seen) for item in node.value]
    is_quoted = isinstance(node, yaml.ScalarNode) and node.style
    return (
        node.value
        if is_quoted or not _EXACT_VALUE.fullmatch(node.value)
        else json.loads(node.value)
    )
