from dataclasses import dataclass

from rules.core.game import THE_BOT


@dataclass(frozen=True, slots=True)
class Caller:
    """Who asked, and where."""

    interaction: int
    user: int
    channel: int
    guild: int | None = None
    # A thread's channel, whose campaign it plays unless it has its own.
    parent: int | None = None
    # The campaign that a pressed button was made for.
    expects: int | None = None
    # It is a private thread, which the table may not be in.
    aside: bool = False

    @property
    def where(self) -> tuple[int, ...]:
        return (self.channel, self.parent) if self.parent else (self.channel,)


# Makes the moves that nobody asked for, and those that must not be traced to anyone.
NOBODY = Caller(interaction=0, user=THE_BOT, channel=0)
