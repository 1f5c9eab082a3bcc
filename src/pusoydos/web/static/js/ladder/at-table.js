// A ladder match: what the character says, and the way to the next rung.

import { cardList, face } from "../board/cards.js";
import { button, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { settings, store, stored } from "../core/settings.js";
import { RUNGS } from "../device/frame.js";
// Nothing else here needs the network, so leaving must not.
import "../table/leaving.js";
import { loadLadder, tableAgainst } from "./challenge.js";

/** @import { State } from "../protocol.js" */

const [PLAYER, RIVAL] = [0, 1];
/** A greeting and a boast at each table that a device keeps, and as many to spare. */
const REMARKS_KEPT = 20;

/** @param {string[]} cards */
const isTwos = (cards) => cards.every((card) => card.startsWith("2"));

/**
 * The play that each is proud of. It is told from the open cards, so a remark gives nothing away.
 * @type {Record<string, (cards: string[], counts: number[]) => boolean>}
 */
const PROUD_OF = {
  bunso: isTwos,
  totoy: (cards, counts) => isTwos(cards) && counts[RIVAL] > 6,
  nene: (cards) => cards.length === 5,
  tita: (cards, counts) => isTwos(cards) && counts[RIVAL] <= 4,
  kuya: (cards) => cards.length === 2 || cards.length === 3,
  kapitan: (_, counts) => counts[PLAYER] <= 2,
  lolo: (_, counts) => counts[RIVAL] <= 3,
  lola: (_, counts) => counts[RIVAL] <= 2,
};

/**
 * A greeting before the player's first move, or a boast.
 * @param {State} state
 */
function occasion({ phase, deal, tricks, counts, table }) {
  if (phase !== "playing") return null;
  const moves = tricks.flat();
  if (deal === 1 && !moves.some(([by]) => by === PLAYER)) return "hello";
  const [by, cards] = moves.at(-1) ?? [];
  return by === RIVAL && cards && PROUD_OF[table.bots](cardList(cards), counts) ? "proud" : null;
}

/**
 * Each thing is said once in a match, though the page be reloaded.
 * @param {string} remark
 */
function isFirstTime(remark) {
  const said = stored("ladder-said", /** @type {string[]} */ ([]));
  if (said.includes(remark)) return false;
  store("ladder-said", [...said, remark].slice(-REMARKS_KEPT));
  return true;
}

/**
 * @param {import("../table/session.js").Session} session
 * @param {HTMLElement} table
 * @param {(seat: number, text: string) => void} say
 * @returns {Promise<(state: State) => void>} To be told each state that is on the screen.
 */
export async function addLadder(session, table, say) {
  await loadLadder();
  const id = session.state?.table.bots ?? "";
  const above = RUNGS.at(RUNGS.indexOf(id) + 1);
  const parting = h("p", { class: "parting" });
  const rematch = table.querySelector(".results-buttons .next");
  const onward = button("", climb, "primary onward");
  onward.dataset.rung = above ?? "";
  fill(onward, above ? [face(above), t("ladder.next", { name: t(`ladder.${above}.name`) })] : []);
  table.classList.add("on-ladder");
  table.querySelector(".results-head")?.after(parting);
  rematch?.before(onward);

  async function climb() {
    const code = above && (await tableAgainst(above, onward));
    if (!code) return;
    session.device?.leave();
    navigate(`/t/${code}`, { replace: true });
  }

  return (state) => {
    const [isOver, hasWon] = [state.phase === "match_over", state.winner === PLAYER];
    const words = t(`ladder.${id}.${hasWon ? "lost" : "won"}`);
    fill(parting, t("spoken.reaction", { name: t(`ladder.${id}.name`), reaction: `“${words}”` }));
    parting.hidden = !isOver || settings.muteReactions;
    onward.hidden = !(hasWon && above);
    rematch?.toggleAttribute("hidden", !onward.hidden);
    const moment = occasion(state);
    if (moment && isFirstTime(`${state.match} ${moment}`)) say(RIVAL, t(`ladder.${id}.${moment}`));
  };
}
