async def test_only_a_quick_tables_deal_moves_the_rating_which_every_device_is_told(plain):
    ana = await plain.player()
    await ana.open_table("practice")
    await ana.play_until(lambda state: state["scores"])
    assert ana.guest["rating"] == (await ana.get("/api/me"))["rating"] == 1500

    await ana.open_table("quick")
    await ana.send("start")
    state = await ana.play_until(lambda state: state["scores"])
    history = await ana.get("/api/me/rating")
    mean = (1500 + sum(history["bots"][seat["bot"]] for seat in state["seats"][1:])) / 4
    change = round(10 * state["scores"][0] + (mean - 1500) / 40)
    [rated] = history["latest"]
    assert (rated["match"], rated["deal"], rated["change"]) == (state["match"], 1, change)
    assert history["rating"] == (await ana.get("/api/me"))["rating"] == 1500 + change
    phrase = await ana.ask("POST", "/api/me/recovery")
    assert (await ana.ask("POST", "/api/recoveries", phrase))["rating"] == 1500 + change

    assert (await ana.get("/api/me/rating?latest=0"))["latest"] == []
    for count in ("201", "-1", "x", ""):
        await ana.get(f"/api/me/rating?latest={count}", 400)
