// The device's stand-in for a server: one table, its clock and its bots, off the page's thread.

import { loadBots } from "./bots.js";
import { loadEngine } from "./engine.js";
import { RUNGS } from "./frame.js";
import { Refused } from "./rules.js";
import { BETWEEN_DEALS_SECONDS, newMatch, Table } from "./table.js";

/** @import { ClientMessage, ServerMessage } from "../protocol.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Player } from "./frame.js" */
/** @import { Kept, Settings } from "./kept.js" */

/**
 * Each request comes with a port of its own for all that follows from it.
 * @typedef {{code: string, kept: Kept, player: Player, botDelay: number}} Opening
 * @typedef {{settings: Settings} | {open: Opening}} Request
 * @typedef {ClientMessage | {type: "suggest"} | {type: "close"}} Said
 *
 * @typedef {object} Told
 * @property {Kept} [kept] To be saved before the message is shown.
 * @property {ServerMessage} [message]
 * @property {string[] | null} [suggestion] Null if the player's turn has gone by.
 * @property {number | null} [standIn] How much of `master` has come, while another plays for it.
 * @property {string} [end] The code of why nothing more will come.
 */

/** How long a move waits for `master`'s weights, from when they were asked for. */
const PATIENCE_MS = 2000;
const STAND_IN = "hard";

/** @type {Table | undefined} */
let table;
let closeTable = () => {};
/** @type {Promise<unknown> | undefined} */
let awaitingMaster;
let hasMaster = false;
let downloaded = 0;
let ondownload = () => {};

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * The level that can move now, so that no download stalls a deal. One that failed is tried again.
 * @param {Engine} engine
 * @param {string} level
 */
async function atHand(engine, level) {
  if (level !== "master") return level;
  /** @param {number} fraction */
  function note(fraction) {
    downloaded = fraction;
    ondownload();
  }
  async function download() {
    try {
      await loadBots(engine, level, note);
      hasMaster = true;
    } catch {
      awaitingMaster = undefined;
    }
    note(0);
  }
  awaitingMaster ??= Promise.race([download(), sleep(PATIENCE_MS)]);
  await awaitingMaster;
  return hasMaster ? level : STAND_IN;
}

/**
 * @param {Engine} engine
 * @param {Table} table
 * @param {Opening} opening
 * @param {MessagePort} port
 */
function serve(engine, table, { kept, botDelay }, port) {
  /** @param {Told} told */
  const tell = (told) => port.postMessage(told);
  /** Whatever was begun before the latest change is dropped. */
  let changes = 0;

  /** @param {unknown} error */
  function fail(error) {
    console.error(error);
    tell({ end: "unknown" });
  }

  /**
   * The move of the seat on turn, or null if the table has changed meanwhile.
   * @param {string} wanted
   */
  async function think(wanted) {
    const asked = changes;
    // Nobody stands in for a character, since the win would not be over them.
    const level = await atHand(engine, wanted);
    const bots = await loadBots(engine, level).catch(() => tell({ end: "offline" }));
    if (!bots || asked !== changes) return null;
    if (level !== wanted && table.deal.turn) table.noteStandIn(level);
    const { rules, state, clues } = table.deal.struct;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    return table.deal.cards(bots.choose(rules, state, clues, seed));
  }

  async function goOn() {
    const mine = changes;
    if (table.phase === "deal_over") {
      await sleep(BETWEEN_DEALS_SECONDS * 1000);
      if (mine !== changes) return;
      table.nextDeal();
      announce();
    } else if (table.deal.turn) {
      // It thinks inside its delay, which therefore says nothing about its hand.
      const [cards] = await Promise.all([think(kept.bots), sleep(botDelay * 1000)]);
      if (!cards || mine !== changes) return;
      if (kept.bots === "master" && !hasMaster) showStandIn();
      table.play(cards);
      announce();
    }
  }

  function showStandIn() {
    ondownload = () => tell({ standIn: hasMaster ? null : downloaded });
    ondownload();
  }

  function announce(isNew = true) {
    changes++;
    tell({ message: table.state(), kept: isNew ? table.kept : undefined });
    goOn().catch(fail);
  }

  /** @param {Said} said */
  async function hear(said) {
    if (said.type === "close") return close();
    if (said.type === "suggest") {
      return tell({ suggestion: table.deal.turn === 0 ? await think("master") : null });
    }
    try {
      if (table.answer(said)) announce();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      tell({ message: { type: "error", code: error.code, message: error.message } });
    }
  }

  function close() {
    changes++;
    port.close();
  }

  port.onmessage = ({ data }) => hear(data).catch(fail);
  closeTable = close;
  announce(!kept.deals.length);
  atHand(engine, kept.bots);
}

/**
 * @param {Request} request
 * @param {MessagePort} port
 */
async function answer(request, port) {
  const engine = await loadEngine();
  if ("settings" in request) {
    const kept = newMatch(engine, request.settings);
    if (RUNGS.includes(kept.bots)) await loadBots(engine, kept.bots);
    return port.postMessage({ kept });
  }
  const { code, kept, player } = request.open;
  closeTable();
  table ??= new Table(engine);
  try {
    table.open(code, kept, player);
  } catch {
    throw new Refused("damaged_match");
  }
  serve(engine, table, request.open, port);
}

addEventListener("message", ({ data, ports: [port] }) => {
  answer(data, port).catch((error) =>
    port.postMessage({ end: error instanceof Refused ? error.code : "offline" }),
  );
});
