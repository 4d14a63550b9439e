"""Remake the generated text of the manual: `python -m tests.manual.pages`."""

from tests.manual import monsters, reference, schema, spells

GENERATED = (monsters, reference, schema, spells)


def remake():
    for maker in GENERATED:
        maker.PAGE.write_text(maker.page(), encoding="utf-8")


if __name__ == "__main__":
    remake()
