"""Gives a page's guest a history."""

from tests.support.table_page import named

# Plays a table's match to its end over the socket: these tests are about what is seen afterwards.
PLAY_AT = """(code) => new Promise((resolve, reject) => {
  const socket = new WebSocket(`ws://${location.host}/api/tables/${code}/socket`);
  socket.onclose = reject;
  socket.onmessage = ({ data }) => {
    const { phase, step, legal, match } = JSON.parse(data);
    const cards = legal?.findLast((play) => play.length) ?? legal?.[0];
    if (phase === "match_over") resolve(match);
    else if (phase === "deal_over") socket.send(JSON.stringify({ type: "ready" }));
    else if (cards) socket.send(JSON.stringify({ type: "move", step, cards }));
  };
})"""
PLAY_MATCHES = f"""async ([count, players]) => {{
  const settings = {{ kind: "practice", bots: "random", options: {{ players, wins_needed: 1 }} }};
  const played = [];
  while (played.length < count) {{
    const reply = await fetch("/api/tables", {{ method: "POST", body: JSON.stringify(settings) }});
    const {{ code }} = await reply.json();
    played.push(await ({PLAY_AT})(code));
    await fetch(`/api/tables/${{code}}/seats`, {{ method: "DELETE" }});
  }}
  return played;
}}"""


def after_matches(page, site, count, players=4):
    named(page, site.url, "Ana").goto(f"{site.url}/faq")
    return page.evaluate(PLAY_MATCHES, [count, players])
