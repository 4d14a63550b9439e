import pytest

from tests.support.checks import refused

MESSAGE = "/channels/*/messages/*"


@pytest.fixture
async def board(stage, referee, dice):
    """Gives the text of the one pinned message."""
    dice.always(3)
    assert "pinned" in (await referee("campaign board")).private

    def text():
        (pinned,) = stage.channel.pinned_messages()
        return pinned.content

    return text


def requests(stage, method):
    return [call for call in stage.env.http_requests if call.method == method and call.path.startswith("/channels/")]


async def test_the_board_follows_the_game_across_a_restart_and_holds_no_secret(stage, referee, ada, board):
    await referee("turn effect", name="Slow poison", turns=9, secret=True)
    await ada("turn light", kind="torch")
    await stage.restart()
    await ada("character damage", amount="3")
    await referee("turn next")
    for shown in ("**Turn 1**", "Brand's torch", "5/8"):
        assert shown in board()
    assert "poison" not in board()


async def test_what_the_board_does_not_show_costs_no_edit(stage, referee, board):
    await referee("roll", dice="d6")
    await referee("turn effect", name="Slow poison", turns=9, secret=True)
    assert requests(stage, "PATCH") == []


async def test_a_deleted_board_is_posted_again(stage, referee, board):
    stage.env.backend.delete_message(stage.channel.id, stage.channel.pinned_messages()[0].id)
    await referee("turn next")
    assert "**Turn 1**" in board()


async def test_there_is_one_board_until_a_referee_takes_it_down(stage, referee, ada, board):
    await ada("campaign board")
    assert "**Turn 0**" in board()
    await refused(stage, ada("campaign board", off=True), "Only a referee")
    assert (await referee("campaign board", off=True)).private == "The board is down."
    await referee("turn next")
    assert stage.channel.pinned_messages() == []


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 160005)], ids=["no access", "locked"])
async def test_a_refused_edit_is_not_hammered_and_the_board_catches_up(stage, referee, board, status, code):
    stage.env.inject_error("PATCH", MESSAGE, status=status, code=code)
    for turn in range(1, 6):
        assert (await referee("turn next")).public.startswith(f"**Turn {turn}**")
    assert len(requests(stage, "PATCH")) == 1
    await stage.env.advance_time(100)
    assert "**Turn 5**" in board()
    assert len(requests(stage, "PATCH")) == 2


async def test_an_edit_lost_in_a_restart_is_made_at_the_start(stage, referee, board):
    stage.env.inject_error("PATCH", MESSAGE, status=403, code=50001)
    await referee("turn next")
    await stage.restart()
    assert "**Turn 1**" in board()


async def test_a_board_whose_channel_is_gone_is_dropped(stage, referee, board):
    stage.env.inject_error("PATCH", MESSAGE, status=404, code=10003, times=None)
    for _ in range(3):
        await referee("turn next")
    assert len(requests(stage, "PATCH")) == 1


async def test_an_unlinked_channel_loses_its_board(stage, referee, board):
    notes = referee.in_channel(stage.guild.create_text_channel("notes"))
    await notes("campaign link", campaign="The Barrow")
    await referee("campaign unlink")
    edits = len(requests(stage, "PATCH"))
    await notes("turn next")
    assert len(requests(stage, "PATCH")) == edits


async def test_a_missing_permission_is_named(stage, referee):
    stage.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await refused(stage, referee("campaign board"), "View Channel and Send Messages")
    stage.env.inject_error("PUT", "/channels/*/pins/*", status=403, code=50013)
    assert "Pin Messages" in (await referee("campaign board")).private


@pytest.mark.parametrize(("status", "code", "words"), [(400, 30003, "pins are full"), (400, 50019, "did not pin")])
async def test_a_pin_that_fails_for_another_cause_blames_no_permission(stage, referee, status, code, words):
    stage.env.inject_error("PUT", "/channels/*/pins/*", status=status, code=code)
    told = (await referee("campaign board")).private
    assert words in told and "permission" not in told


async def test_a_voice_chat_is_said_to_have_no_pins(stage):
    referee = stage.referee.in_channel(stage.guild.create_voice_channel("table"))
    await referee("campaign start")
    stage.env.inject_error("PUT", "/channels/*/pins/*", status=403, code=50013)
    assert "voice channel's chat has no pins" in (await referee("campaign board")).private


@pytest.mark.parametrize(("locked", "shown"), [(False, "**Turn 1**"), (True, "**Turn 0**")])
async def test_a_board_reopens_its_archived_thread_unless_it_is_locked(stage, referee, dice, locked, shown):
    thread = await stage.thread("status")
    assert "unless the thread is locked" in (await referee.in_channel(thread)("campaign board")).private
    (first,) = thread.pinned_messages()
    stage.env.inject_error("PATCH", MESSAGE, status=400, code=50083)
    if locked:
        stage.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=160005)
    dice.script(3)
    await referee("turn next")
    (board,) = thread.pinned_messages()
    assert shown in board.content and (board.id == first.id) == locked
