import sqlite3
from asyncio import to_thread
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from bot import Settings, backups
from bot.cli import main
from bot.problems import Problem
from bot.settings import load_settings
from bot.storage import schema
from bot.storage.files import connect
from bot.storage.schema import prepare
from tests.support.database import dump, query

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("RUSHLIGHT_TOKEN", raising=False)
    monkeypatch.setenv("RUSHLIGHT_DATABASE", str(tmp_path / "test.sqlite3"))


@pytest.fixture
def database(tmp_path):
    prepare(path := tmp_path / "test.sqlite3", tmp_path / "backups")
    return path


@pytest.fixture
def rushlight(capsys):
    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("", "There is no token"),
        ('token = "two words"', "stray character"),
        ('tokn = "hush"', "unknown key, tokn"),
        ("token = hush", "not valid TOML"),
        ("token = “hush”", "straight quotes"),
        ("rate_limit = -1", "rate_limit"),
        ("shard_count = 2\nshard_ids = [2]", "from 0 to 1"),
    ],
)
def test_a_bad_config_gets_a_plain_message(rushlight, config, cause):
    Path("config.toml").write_text(config, encoding="utf-8")
    said = rushlight("run", status=2)
    assert cause in said and "hush" not in said and "Traceback" not in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_config_is_read_as_any_editor_saves_it(tmp_path, monkeypatch, encoding):
    monkeypatch.setenv("RUSHLIGHT_RATE_LIMIT", "5")
    config = tmp_path / "etc" / "rushlight.toml"
    config.parent.mkdir()
    text = '# café\r\nToken = "abc"\r\n\r\nbackups = "kept"\r\nrate-limit = 9\r\nlog_level = "INFO"'
    config.write_bytes(text.encode(encoding))
    settings = load_settings(config)
    assert (settings.token.get_secret_value(), settings.backups, settings.rate_limit) == (
        "abc",
        config.parent / "kept",
        5,
    )


@pytest.mark.parametrize("typed", ["0,2", "2 0", "[0, 2]"])
def test_shard_ids_are_read_from_a_variable(monkeypatch, typed):
    monkeypatch.setenv("RUSHLIGHT_SHARD_COUNT", "3")
    monkeypatch.setenv("RUSHLIGHT_SHARD_IDS", typed)
    assert load_settings(None).shard_ids == [0, 2]


def test_the_example_config_has_every_key_and_loads():
    example = ROOT / "config.example.toml"
    assert all(f"{key} = " in example.read_text() for key in Settings.model_fields)
    assert load_settings(example).rate_limit == 30


def test_the_demo_says_how_to_get_its_extra(rushlight, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda _name: None)
    assert ".[demo]" in rushlight("demo", status=2)


def test_the_demo_prints_a_delve(rushlight):
    transcript = rushlight("demo", "--print")
    assert "Turn 1" in transcript and ("Success" in transcript or "Failure" in transcript)
    assert "(map.png)" in transcript and "The fight is over" in transcript


def test_a_kept_delve_prints_where_it_stands(rushlight):
    rushlight("demo", "--print", "--keep", "kept.sqlite3")
    again = rushlight("demo", "--print", "--keep", "kept.sqlite3")
    assert "played by @Ada" in again and "Treasure: 120 gp" in again and "(map.png)" in again
    assert "taps" not in again and "(private)" not in again


def test_a_migration_takes_a_backup_first_and_a_failed_one_changes_nothing(database, tmp_path, monkeypatch):
    before, later = dump(database), tmp_path / "later.sql"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, later])
    later.write_text("CREATE TABLE more (x); SELECT no_such_function()")
    with pytest.raises(sqlite3.OperationalError):
        prepare(database, tmp_path / "first")
    assert dump(database) == before
    later.write_text("CREATE TABLE more (x)")
    prepare(database, tmp_path / "second")
    assert query(database, "SELECT * FROM more") == []
    assert [dump(backup) for backup in (tmp_path / "second").iterdir()] == [before]


def test_a_migration_that_another_process_has_just_made_is_skipped(database):
    before = dump(database)
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        schema.migrate(connection, 0)
    assert dump(database) == before


def test_backups_made_by_hand_do_not_rotate(database, rushlight):
    rushlight("backup")
    for day in (0, 1, 2, 3, 3):
        backups.back_up_daily(Settings(backups_kept=2), date(2027, 1, 1) + timedelta(days=day))
    by_hand, *dailies = sorted(path.name for path in Path("backups").iterdir())
    assert dailies == ["test-daily-2027-01-03.sqlite3", "test-daily-2027-01-04.sqlite3"]
    assert by_hand in rushlight("restore", status=2)


def test_the_bots_own_backups_go_by_age_however_few_there_are(database):
    for day in (1, 14, 15):
        backups.back_up_daily(Settings(backups_kept=99), date(2027, 1, day))
    for name in ("before-upgrade-2027-01-02-120000", "before-upgrade-2027-01-20-120000", "b-daily-2027-01-01"):
        Path(f"backups/test-{name}.sqlite3").touch()
    backups.back_up_daily(Settings(), date(2027, 1, 21))
    assert sorted(path.stem.removeprefix("test-") for path in Path("backups").iterdir()) == [
        "b-daily-2027-01-01",
        "before-upgrade-2027-01-20-120000",
        "daily-2027-01-15",
        "daily-2027-01-21",
    ]


@pytest.mark.parametrize("left", [0, 1, -1, -100, -4096, -4196])
def test_a_cut_database_is_reported_and_never_replaces_a_backup(database, rushlight, left):
    backups.back_up_daily(Settings(), date(2027, 1, 1))
    (good,) = Path("backups").iterdir()
    database.write_bytes(database.read_bytes()[:left])
    assert "`rushlight restore`" in rushlight("check", status=2)
    with pytest.raises(Problem):
        backups.back_up_daily(Settings(), date(2027, 2, 1))
    assert list(Path("backups").iterdir()) == [good]
    rushlight("restore", database, status=2)
    rushlight("restore", good)
    rushlight("check")


def test_a_last_page_that_the_log_still_holds_is_no_damage(database, tmp_path):
    torn = tmp_path / "torn.sqlite3"
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("INSERT INTO meta VALUES ('long', ?)", ["x" * 9000])
        # As a checkpoint leaves it when the disk fills.
        torn.write_bytes(database.read_bytes() + bytes(100))
        Path(f"{torn}-wal").write_bytes(log := Path(f"{database}-wal").read_bytes())
    assert schema.version_of(torn) == len(schema.MIGRATIONS)
    torn.write_bytes(b"")
    with pytest.raises(Problem, match="emptied"):
        prepare(torn, tmp_path / "none")
    assert Path(f"{torn}-wal").read_bytes() == log


async def test_writes_are_flushed_through_the_drives_cache(stage):
    assert list(await stage.client.database.writer.execute_fetchall("PRAGMA fullfsync")) == [(1,)]
    with connect(stage.client.settings.database) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize(
    ("version", "warned"),
    [
        *((version, True) for version in [(3, 40, 1), (3, 44, 5), (3, 45, 9), (3, 50, 6), (3, 51, 2)]),
        *((version, False) for version in [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 52, 0)]),
    ],
)
def test_a_sqlite_that_is_unsafe_to_share_is_named_to_those_who_share(rushlight, monkeypatch, version, warned):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    monkeypatch.setenv("RUSHLIGHT_SHARD_COUNT", "2")
    assert "corrupt" not in rushlight("check")
    monkeypatch.setenv("RUSHLIGHT_SHARD_IDS", "1")
    assert ("corrupt" in rushlight("check")) == warned


def test_a_backup_never_overwrites_a_file_or_invents_a_database(rushlight, tmp_path):
    assert "no database" in rushlight("backup", status=2)
    prepare(tmp_path / "test.sqlite3", tmp_path)
    assert "there already" in rushlight("backup", "test.sqlite3", status=2)


def test_a_backup_that_would_fill_the_disk_is_not_made(database, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _path: type("Usage", (), {"free": 1000}))
    with pytest.raises(Problem, match="no room"):
        backups.back_up(Settings())
    assert list(Path("backups").iterdir()) == []


def test_a_restore_replaces_a_damaged_database_and_keeps_it(database, rushlight):
    before = dump(database)
    rushlight("backup", "good.sqlite3")
    database.write_bytes(b"scrambled" * 999)
    assert "PROBLEM  database" in rushlight("check", status=2)
    assert "damaged" in rushlight("restore", database, status=2)
    rushlight("restore", "good.sqlite3")
    assert dump(database) == before
    assert [path.read_bytes()[:9] for path in Path().glob("*.replaced-*[0-9]")] == [b"scrambled"]


def test_check_reports_without_creating_anything(rushlight, tmp_path):
    report = rushlight("check")
    assert [line.split()[:2] for line in report.splitlines()] == [
        ["ok", name] for name in ("config:", "database:", "disk:", "backups:")
    ]
    assert list(tmp_path.iterdir()) == []


async def test_a_servers_campaigns_move_to_another_machine(stage, ada, rushlight, tmp_path, monkeypatch):
    source, guild = stage.client.settings.database, stage.guild.id
    monkeypatch.setenv("RUSHLIGHT_DATABASE", str(moved := tmp_path / "other" / "moved.sqlite3"))
    assert "no campaign of server" in rushlight("adopt", source, "--server", guild + 1, status=2)
    assert "Copied 1 campaign" in rushlight("adopt", source, "--server", guild)
    for table in ("campaigns", "channels", "parts", "journal", "undo"):
        assert sorted(query(moved, f"SELECT * FROM {table}")) == sorted(query(source, f"SELECT * FROM {table}"))
    assert "Nothing was copied" in rushlight("adopt", source, "--server", guild, status=2)


async def test_a_host_forgets_a_user_or_a_server_once_the_bot_has_stopped(stage, ada, rushlight):
    database = stage.client.settings.database
    assert "Stop the bot" in await to_thread(rushlight, "forget", "--user", ada.id, status=2)
    await stage.client.release()
    assert "in 1 campaign" in await to_thread(rushlight, "forget", "--user", ada.id)
    assert str(ada.id).encode() not in database.read_bytes()
    assert "Deleted 1 campaign" in await to_thread(rushlight, "forget", "--server", stage.guild.id)
    assert b"The Barrow" not in database.read_bytes()
