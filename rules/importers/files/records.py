"""JSON and YAML, as lists, objects and text."""

import json
import re
from typing import Any

from rules.core.refusal import Refusal

_JSON = re.compile(r'\s*(?://.*+\s*)*+(?:\[\s*)*(?:\{\s*["}]|\]\s*$)')
_TEXT_OR_EXTRA = re.compile(r'("(?:\\.|[^"\\])*+"?)|//.*|,(?=\s*+[\]}])')
_DEEPEST = 30


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def read_json(text: str) -> list[Any]:
    """Each of its documents: a database file has one on every line. Comments and trailing commas are passed over."""
    text = _TEXT_OR_EXTRA.sub(lambda found: found[1] or " ", text)
    decoder, documents = json.JSONDecoder(strict=False, parse_int=str, parse_float=str), []
    between, at = re.compile(r"[\s,]*"), len(text) - len(text.lstrip())
    try:
        while at < len(text):
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
            at += len(gap[0]) if (gap := between.match(text, at)) else 0
        _check_depth(documents)
    except json.JSONDecodeError as error:
        raise Refusal(f"That JSON breaks at line {error.lineno}, column {error.colno}. Mend it there.") from None
    except RecursionError:
        raise Refusal(f"That JSON nests more than {_DEEPEST} deep, which is the limit.") from None
    return documents


def read_yaml(text: str) -> Any:
    """None if it is not plain YAML. Every value stays text, so that 1-1 and 010 are as they were typed."""
    import yaml

    try:
        # An alias can make a small file unfold without end.
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text, yaml.BaseLoader)):
            return None
        documents = list(yaml.load_all(text, yaml.BaseLoader))
        _check_depth(documents)
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    return documents


def _check_depth(node: Any, depth: int = 0) -> None:
    if depth > _DEEPEST:
        raise RecursionError
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        _check_depth(child, depth + 1)


def as_text(value: Any) -> str:
    """A plain value, or the one that an object holds as its `value`."""
    if isinstance(value, dict):
        return as_text(value.get("value"))
    return value if isinstance(value, str) else ""


def without_html(text: str) -> str:
    import html

    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]{0,200}>", " ", text))
