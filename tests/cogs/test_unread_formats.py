import gzip

import pytest

from rules.core.refusal import Refusal
from rules.importers.files.decoding import decode
from rules.importers.files.sheets import read_sheets
from tests.support.checks import refused

YAML = b"tables:\n  - name: Weather\n    die: d2\n    entries:\n      - rain\n      - sun\n"


@pytest.mark.parametrize(
    ("data", "called"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b'<?xml version="1.0"?>\n<!-- drawn -->\n<svg width="1"/>', "a picture"),
        (b'{\n\t"header": {\n\t\t"creation_build": "1.0"}}', "a Dungeondraft map"),
        (b'{"format": 0.3, "resolution": {"map_origin": {}, "pixels_per_grid": 70}}', "Universal VTT"),
        ("<?xml version='1.0'?>\n<map type=\"WORLD\">".encode("utf-16"), "Worldographer"),
        (gzip.compress(b"<map/>", mtime=0), "Worldographer"),
        (b"PK\x03\x04 word/document.xml", "word processor"),
        (YAML, "YAML"),
        (b"---\n" + YAML, "YAML"),
    ],
)
def test_a_format_that_is_not_read_is_named_from_its_content(data, called):
    with pytest.raises(Refusal, match=called):
        read_sheets(data)


@pytest.mark.parametrize("text", ["weather:\n  - rain\n  - sun", "---\na:\n  b: 1\n  c: 2\n---\n- rain", "BMX bandit"])
def test_a_list_or_a_note_is_not_taken_for_one(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("command", ["map load", "tables import"])
async def test_every_reader_refuses_by_name_and_by_content(stage, referee, command):
    await refused(stage, referee(command, file=("weather.YML", b"weather:\n- rain\n- sun")), "is YAML")
    await refused(stage, referee(command, file=("realm.wxx", gzip.compress(b"<map/>", mtime=0))), "Worldographer")
    await refused(stage, referee(command, file=("map.txt", b"\x89PNG\r\n\x1a\n\0")), "a picture")
