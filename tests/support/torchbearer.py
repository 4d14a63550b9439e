"""Two Torchbearer characters, for the sandbox and for the real bot."""

from rules.characters import party
from rules.delve import coverage
from rules.games.torchbearer import afflictions, writing
from rules.games.torchbearer.sheets import sheet_of
from tests.support.sandbox import ADA, BEN, Sandbox

SHEETS = {
    "Brand": {
        "abilities": {"will": "3", "health": "5", "nature": "4", "resources": "2", "circles": "3"},
        "skills": {"skills": "Fighter 4, Hunter 2", "traits": "Bold 1, Grim 3", "wises": "Orc-wise"},
    },
    "Wren": {
        "abilities": {"will": "4", "health": "3", "nature": "3", "resources": "1", "circles": "2"},
        "skills": {"skills": "Fighter 2, Scout 3, Scholar 2", "traits": "Sly 2", "wises": "Trap-wise, Rat-wise"},
    },
}


class Table(Sandbox):
    """Ada plays Brand and Ben plays Wren. Neither is fresh, and it is daylight."""

    def __init__(self):
        super().__init__("torchbearer")
        for user, (name, forms) in zip((ADA, BEN), SHEETS.items(), strict=True):
            self.play(writing.create, {"name": name, "class": "Burglar"}, by=user)
            for section, answers in forms.items():
                self.write(section, by=user, **answers)
        self.play(afflictions.rule, "fresh", remove=True)
        self.play(coverage.toggle_daylight)

    def write(self, section, by=ADA, **answers):
        self.play(writing.write, None, section, answers, by=by)

    def afflict(self, *held, name="Brand"):
        for condition in held:
            self.play(afflictions.rule, condition, name)

    def conditions(self, name="Brand"):
        return afflictions.held_by(self.game(), self.who(name))

    def who(self, name="Brand"):
        return party.named(self.game(), name)

    def sheet(self, name="Brand"):
        return sheet_of(self.game(), self.who(name))

    @property
    def labels(self):
        return [offer.label for event in self.events for offer in event.offers]


async def seat_party(stage):
    """Start the campaign, and fill in both sheets through their forms."""
    welcome = await stage.referee("campaign start", name="The Cellar", preset="torchbearer")
    players = [stage.seat("Ada"), stage.seat("Ben")]
    for player, (name, forms) in zip(players, SHEETS.items(), strict=True):
        new = await player.tap(welcome, "New character")
        sheet = await player.submit(new, name=name, stock="Halfling", **{"class": "Burglar"})
        for section, answers in forms.items():
            await player.submit(await player.tap(sheet, section.capitalize()), **answers)
    return players


async def script(person, *actions):
    """Tap in a script and lock it."""
    card = await person("conflict script")
    for action in actions:
        await person.tap(card, action)
    return await person.tap(card, "Lock in")
