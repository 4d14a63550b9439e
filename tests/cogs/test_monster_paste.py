from tests.support.checks import refused


async def test_a_paste_fills_the_bestiary_in_private_and_shows_what_was_read(referee):
    text = "Fen Cat: AC 5 [14], HD 3, Att 2 × claw (1d4), ML 9\nNewt: HD 1 to 3; AC 8[11]; Init +1"
    reply = await referee.submit(await referee("monster paste"), text=text)
    assert not reply.public and "**2 monsters** imported: Fen Cat and Newt." in reply.private
    assert "AC 14 · 2 × 1d4 claw · morale 9" in reply.private
    assert "Passed over: Init." in reply.private and "Line 2 (Newt) has a range of hit dice" in reply.private


async def test_a_paste_is_for_referees_and_is_handed_back_if_unread(stage, referee, ada):
    await refused(stage, ada("monster paste"), "referee")
    await refused(stage, referee.submit(await referee("monster paste"), text="A poem"), "What you typed is attached")


async def test_a_file_of_yaml_is_read(referee):
    reply = await referee("monster import", file=("fen.yaml", b"Fen Cat:\n  hd: 3\n  ac: 14\n  morale: 9\n"))
    assert "**1 monster** imported: Fen Cat." in reply.private
