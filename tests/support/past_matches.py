"""Gives a page's guest a history."""

from tests.support.friends import named

# Plays matches of one deal over the socket: these tests are about what is seen afterwards.
PLAY_MATCHES = """async ([count, players]) => {
  const settings = { kind: "practice", bots: "random", options: { players, wins_needed: 1 } };
  const played = [];
  while (played.length < count) {
    const reply = await fetch("/api/tables", { method: "POST", body: JSON.stringify(settings) });
    const path = `/api/tables/${(await reply.json()).code}`;
    const socket = new WebSocket(`ws://${location.host}${path}/socket`);
    played.push(await new Promise((resolve, reject) => {
      socket.onclose = reject;
      socket.onmessage = ({ data }) => {
        const { phase, step, legal, match } = JSON.parse(data);
        const cards = legal?.findLast((play) => play.length) ?? legal?.[0];
        if (phase === "match_over") resolve(match);
        else if (cards) socket.send(JSON.stringify({ type: "move", step, cards }));
      };
    }));
    await fetch(`${path}/seats`, { method: "DELETE" });
  }
  return played;
}"""


def after_matches(page, site, count, players=4):
    named(page, site.url, "Ana").goto(f"{site.url}/faq")
    return page.evaluate(PLAY_MATCHES, [count, players])
