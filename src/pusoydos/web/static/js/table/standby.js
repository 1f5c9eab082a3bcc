// What takes the place of a player's buttons while the game is not theirs to move in.

import { button, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isHost } from "./session.js";

/** @import { ClientMessage, State } from "../protocol.js" */

/**
 * Whether play has stopped for someone who is offline, with no timer to move it on.
 * @param {State} state
 */
export function isStalled({ turn, seats, table }) {
  const player = turn === null ? null : seats[turn];
  return player?.connected === false && !player.covered && !player.left && !table.turn_seconds;
}

/**
 * @param {State} state
 * @returns {[reason: string, label?: string, remedy?: ClientMessage] | null}
 */
function reasonToStandBy(state) {
  const { seat, seats, turn } = state;
  if (seat === null) return null;
  if (state.paused && isHost(state)) {
    return [t("table.you_paused"), t("table.resume"), { type: "resume" }];
  }
  if (seats[seat]?.on_house) return [t("table.on_house")];
  if (seats[seat]?.covered) return [t("table.covered"), t("table.back"), { type: "back" }];
  if (turn === null || !isHost(state) || !isStalled(state)) return null;
  return [t("table.offline"), t("table.cover"), { type: "cover", seat: turn }];
}

/** @param {(message: ClientMessage) => void} send */
export function createStandby(send) {
  const el = h("div", { class: "covered", hidden: true });
  let drawn = "null";
  return {
    el,

    /** @param {State} state */
    update(state) {
      const found = reasonToStandBy(state);
      if (JSON.stringify(found) === drawn) return;
      drawn = JSON.stringify(found);
      const [reason, label, remedy] = found ?? [];
      fill(el, h("p", null, reason), remedy && button(label, () => send(remedy), "primary"));
      el.hidden = !found;
    },
  };
}
