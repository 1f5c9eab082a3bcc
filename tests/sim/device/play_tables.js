// The body of a function for `run_in_node`. It plays practice matches as a careless player would,
// and gives all that was said at each table, with what came of it.

const { loadEngine } = await load("device/engine.js");
const { loadBots } = await load("device/bots.js");
const { newMatch, Table } = await load("device/table.js");

let seed = data.seed;
function below(limit) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * limit);
}
const any = (items) => items[below(items.length)];
const getRandomValues = (bytes) => Object.assign(bytes, Array.from(bytes, () => below(256)));
Object.defineProperty(globalThis, "crypto", { value: { getRandomValues } });

const engine = await loadEngine();
const bots = await loadBots(engine, "easy");
const table = new Table(engine);
const player = { name: "A", face: "1203" };

function careless({ step, hand, legal, refusals = {} }) {
  const some = [...new Set(Array.from({ length: below(7) }, () => any([...hand, "2S", "1X"])))];
  const refused = any(Object.values(refusals).flat())?.split(" ");
  return any([
    { type: "move", step, cards: some },
    { type: "move", step, cards: refused ?? [] },
    { type: "move", step, cards: any(table.deal.plays(0))?.[0].split(" ") ?? [] },
    { type: "move", step: step - 1, cards: any(legal) ?? [] },
    below(2) ? { type: "take_back", step } : { type: "ready" },
  ]);
}

function careful({ phase, step, turn, legal }) {
  if (phase !== "playing") return { type: "ready" };
  if (legal.length) {
    return { type: "move", step, cards: below(2) ? any(legal) : (legal.at(-2) ?? legal[0]) };
  }
  const { rules, state, clues } = table.deal.struct;
  const cards = table.deal.cards(bots.choose(rules, state, clues, step));
  return { type: turn ? "bot" : "move", step, cards };
}

function outcome(said, thorough) {
  try {
    if (said.type === "bot") table.play(said.cards);
    else if (said.type === "reload") table.open("BCDFGH", structuredClone(table.kept), player);
    else if (!table.answer(said)) return null;
  } catch (error) {
    if (!error.code) throw error;
    return error.code;
  }
  const { phase, step, deal } = table;
  // A state holds all the deal's moves, so the next one that is compared covers those skipped.
  const isCompared = thorough || phase !== "playing" || (deal.turn === 0 && below(5) === 0);
  if (isCompared || said.type === "reload") return table.state();
  return { type: "skipped", phase, step, turn: deal.turn, hand: deal.hand(0), legal: [] };
}

return data.tables.map(({ settings, deals, thorough }) => {
  table.open("BCDFGH", newMatch(engine, settings), player);
  let state = table.state();
  const shuffles = new Set([table.kept.deals[0].hands]);
  const log = [[{ type: "reload" }, state]];
  while (shuffles.size < deals || state.phase === "playing") {
    const slips = below(state.turn ? 100 : 5) === 0;
    const said = below(100) ? (slips ? careless : careful)(state) : { type: "reload" };
    const result = outcome(said, thorough);
    log.push([said, result?.type === "skipped" ? "skipped" : result]);
    state = result?.type ? result : state;
    if (said.type === "ready" && result) shuffles.add(table.kept.deals.at(-1).hands);
  }
  return { shuffles: [...shuffles], log: JSON.stringify(log) };
});
