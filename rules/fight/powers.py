"""What a monster's power is."""

from pydantic import Field

from rules.core.parts import Model
from rules.creatures.kinds import ConditionKey


class Power(Model):
    name: str
    # The conditions that its owner always has.
    natures: list[ConditionKey] = Field(default_factory=list)
