"""Bringing a campaign's parts from format 2 to format 3."""

import json
from collections.abc import Mapping


def is_wait(address: str) -> bool:
    return address.partition("@")[0] == "wait"


def matters(address: str) -> bool:
    return is_wait(address)


def upgraded(bodies: Mapping[str, str]) -> dict[str, str]:
    parts = {address: json.loads(body) for address, body in bodies.items()}
    for wait in parts.values():
        for moved in ("table", "unposted", "remedy"):
            wait.pop(moved, None)
    return {address: json.dumps(part, ensure_ascii=False, separators=(",", ":")) for address, part in parts.items()}
