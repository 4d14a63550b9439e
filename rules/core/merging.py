"""Taking one change out of a part that has been changed again since."""

import json
from typing import Any

from rules.core.parts import Bulk, type_at

_ABSENT: Any = object()


class Conflict(Exception):
    """The later change was to the very same thing."""


def without_change(address: str, before: str | None, after: str | None, now: str | None) -> str | None:
    """The body `now`, less whatever made `after` of `before`. None is a part that does not exist."""
    if now == after:
        return before
    kind = type_at(address)
    if issubclass(kind, Bulk):
        raise Conflict
    try:
        bodies = [kind.model_validate_json(body or "{}").model_dump(mode="json") for body in (before, after, now)]
        return kind.model_validate_json(json.dumps(_merged(*bodies))).model_dump_json()
    except ValueError:
        raise Conflict from None


def _merged(before: Any, after: Any, now: Any) -> Any:
    if now == after:
        return before
    if before in (after, now):
        return now
    if all(isinstance(each, dict) for each in (before, after, now)):
        merged = {key: _merged(*(each.get(key, _ABSENT) for each in (before, after, now))) for key in before | now}
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    # Two numbers are a place on a map, and no set of things.
    if all(isinstance(each, list) for each in (before, after, now)) and not _is_a_pair(before, after, now):
        return list(_merged(*map(_by_identity, (before, after, now))).values())
    raise Conflict


def _is_a_pair(*lists: list[Any]) -> bool:
    return all(len(each) == 2 and isinstance(each[0], int) for each in lists)


def _by_identity(members: list[Any]) -> dict[str, Any]:
    keyed = {json.dumps(one.get("id", one) if isinstance(one, dict) else one): one for one in members}
    if len(keyed) < len(members):
        raise Conflict
    return keyed
