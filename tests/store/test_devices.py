import asyncio

from pusoydos.store.guests import DAY
from pusoydos.store.pruning import prune
from pusoydos.store.tokens import UNKNOWN_AGENT


async def test_who_returns_or_makes_a_phrase_outlasts_a_passer_by(store, monkeypatch):
    now = store.database.now()
    passer_by, returner, careful = [(await store.guests.create("Ben"))[0] for _ in range(3)]
    await store.admissions.new_phrase(careful.id)
    for guest, later in ((passer_by, DAY / 2), (returner, 2 * DAY)):
        monkeypatch.setattr(store.database, "now", lambda later=later: now + later)
        assert not store.devices.is_noted(guest)
        await store.devices.note_use(guest, UNKNOWN_AGENT)

    assert await prune(store.database, now + 399 * DAY) == 1
    devices = [guest.device for guest in (passer_by, returner, careful)]
    assert await store.devices.signed_out(devices) == {passer_by.device}


async def test_of_two_who_follow_one_link_together_one_gets_in(store):
    guest, _ = await store.guests.create("Ben")
    found = await store.admissions.by_transfer(await store.admissions.offer_transfer(guest, True))
    tokens = await asyncio.gather(
        *(store.admissions.admit(found, UNKNOWN_AGENT, None) for _ in "ab")
    )
    assert tokens.count(None) == 1
    assert len(await store.devices.of_guest(guest.id)) == 2


async def test_nothing_that_was_on_its_way_brings_a_deleted_guest_back(store):
    guest, _ = await store.guests.create("Ben")
    found = await store.admissions.by_phrase(await store.admissions.new_phrase(guest.id))
    await store.guests.delete(guest.id)

    assert await store.admissions.admit(found, UNKNOWN_AGENT, None) is None
    assert await store.admissions.by_phrase(await store.admissions.new_phrase(guest.id)) is None
    await store.guests.rename(guest.id, "Ben")
    await store.guests.change_preferences(guest.id, {"language": "tl"})
    await store.devices.note_use(guest, UNKNOWN_AGENT)
    assert await store.guests.is_deleted(guest.id)
    assert await store.guests.preferences(guest.id) == {}
    assert await prune(store.database, store.database.now() + 2 * DAY) == 1
