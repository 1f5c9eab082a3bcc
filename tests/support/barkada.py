"""Members of a group, over real HTTP and sockets, and a recount of what they played."""

import asyncio

import aiohttp

from pusoydos import record
from tests.support.players import Player


class Member(Player):
    group = None
    feed = None

    @property
    def id(self):
        return self.guest["id"]

    async def at(self, method, path="", body=None, status=200):
        """Ask one of the group's routes."""
        return await self.ask(method, f"/api/groups/{self.group}{path}", body, status)

    async def refused(self, method, path, status, body=None):
        return (await self.at(method, path, body, status))["code"]

    async def follow(self):
        path = f"{self.url}/api/groups/{self.group}/socket"
        self.feed, self.shown = await self.http.ws_connect(path, headers=self.headers), {}

    async def sees(self, kind, condition=bool):
        """Wait until the group's socket shows this. It is never asked."""
        while kind not in self.shown or not condition(self.shown[kind]):
            frame = await self.feed.receive(timeout=60)
            if frame.type is not aiohttp.WSMsgType.TEXT:
                raise ConnectionError(f"the socket closed with {frame.data}")
            message = frame.json()
            self.shown[message["type"]] = message.get(message["type"])
        return self.shown[kind]

    async def play_night_match(self, number):
        """Go to one's table in a match of the night, and play it."""
        night = await self.sees("night", lambda n: n and n["match"] == number and n["table"])
        await self.connect(night["table"])
        return await self.play_match()


async def closed_with(socket):
    while (frame := await socket.receive(timeout=30)).type is aiohttp.WSMsgType.TEXT:
        pass
    return frame.data


async def gather(http, urls, names, name="Pamilya Reyes"):
    """A group that the first of them leads. They use the servers in turn."""
    members = [
        await Member.arrive(http, urls[number % len(urls)], name=own)
        for number, own in enumerate(names)
    ]
    code = (await members[0].ask("POST", "/api/groups", {"name": name}))["code"]
    for member in members:
        member.group = code
        await member.at("POST", "/members")
    return members


async def start_night(members, matches=1, deals=1):
    await members[0].at("POST", "/night", {"matches": matches, "deals": deals})
    for member in members:
        await member.at("POST", "/night/players")
    return await members[0].at("POST", "/night/start")


async def play_at_a_table(members):
    """A match at one of the group's own tables. Gives its last state."""
    code = (await members[0].at("POST", "/tables"))["code"]
    await members[0].connect(code)
    for member in members[1:]:
        await member.join(code)
    await members[0].send("start")
    return (await asyncio.gather(*(member.play_match() for member in members)))[0]


def recount_deal(totals, text, told, number):
    """Adds a deal to the deals, wins and stakes by name, from its match's record and the rules."""
    deal = record.loads(text).deals[number - 1]
    for seat, shown in enumerate(told["match"]["seats"]):
        moves = zip(deal.history, told["authors"], strict=True)
        authors = [author for turn, author in moves if turn.seat == seat and author != "timer"]
        if authors[-1:] == ["player"]:
            total = totals.setdefault(shown["name"], {"deals": 0, "wins": 0, "stakes": 0})
            total["deals"] += 1
            total["wins"] += deal.out[0] == seat
            total["stakes"] += deal.scores[seat]


async def recount(reader, matches):
    totals = {}
    for match in matches:
        text = await reader.get(f"/api/matches/{match}/record")
        for number in range(1, len(record.loads(text).deals) + 1):
            told = await reader.get(f"/api/matches/{match}/deals/{number}")
            recount_deal(totals, text, told, number)
    return totals


def tallies(rows):
    return {
        row["name"]: {key: row[key] for key in ("deals", "wins", "stakes")}
        for row in rows
        if row["deals"]
    }
