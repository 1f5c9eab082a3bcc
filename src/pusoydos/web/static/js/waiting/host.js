// What a host can do about another player's seat: free it, hand it over, or let a bot cover.

import { button, fill, h, iconButton, toast } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { confirmSheet, openSheet } from "../core/sheet.js";
import { isHost, isUnderWay } from "../table/session.js";
import { redrawer } from "./redraw.js";

/** @import { State } from "../protocol.js" */
/** @import { Session } from "../table/session.js" */

const LONG_TURN_SECONDS = 45;

/**
 * Those in the queue who are connected, and so could take a seat now.
 * @param {State} state
 */
function takers({ waiting = [], offline = [] }) {
  return waiting.filter((name) => !offline.includes(name));
}

/**
 * Which of them to offer. The server has the last word.
 * @param {State} state
 * @param {number} seat
 */
export function powersOver(state, seat) {
  const player = state.seats[seat];
  const guest = player && !player.left && (!player.bot || player.bot === "program");
  if (!guest || !isHost(state) || seat === state.seat) return {};
  const underWay = isUnderWay(state);
  const untimedTurn = state.turn === seat && !state.table.turn_seconds;
  const kept = state.phase === "waiting" && seat === state.table.owner;
  return {
    free: !kept && (!underWay || player.covered || player.absent),
    handOver: takers(state).length > 0 && (!underWay || player.covered || !player.connected),
    cover: underWay && !player.covered && (!player.connected || untimedTurn),
  };
}

/**
 * @param {Session} session
 * @param {number} seat
 * @param {string} name
 */
async function askToFree(session, seat, name) {
  const question = t("waiting.free.question", { name });
  const agreed = await confirmSheet(question, t("waiting.free.yes"), t("waiting.free.detail"));
  // Someone else may have taken the seat meanwhile.
  if (agreed && session.state?.seats[seat]?.name === name) {
    session.send({ type: "free_seat", seat });
  }
}

/**
 * @param {Session} session
 * @param {number} seat
 * @param {string} name
 */
function askToHandOver(session, seat, name) {
  const detail = h("p", { class: "muted" });
  const heirs = h("div", { class: "stack" });
  const draw = redrawer(heirs);
  const sheet = openSheet(t("people.hand_over.question", { name }), detail, heirs);

  /** @param {string} to */
  function handOver(to) {
    sheet.close();
    session.send({ type: "hand_over", seat, to });
  }

  session.keepTrue(sheet, (state) => {
    const { seats, phase, tricks, table } = state;
    if (seats[seat]?.name !== name || !powersOver(state, seat).handOver) return sheet.close();
    const moved = phase === "playing" && tricks.flat().some(([by]) => by === seat);
    const spoils = moved && table.for_chips && t("people.hand_over.tally");
    fill(detail, phase !== "waiting" && t("people.hand_over.detail"), " ", spoils);
    const names = takers(state);
    draw(names, () => names.map((to) => button(h("bdi", null, to), () => handOver(to))));
  });
}

/**
 * @param {Session} session
 * @param {number} seat
 * @param {string} name
 */
function letBotCover({ state, movedAt, send }, seat, name) {
  const thinking = state?.seats[seat]?.connected && Date.now() - movedAt < LONG_TURN_SECONDS * 1000;
  if (thinking) toast(t("people.cover_later", { name, seconds: LONG_TURN_SECONDS }));
  else send({ type: "cover", seat });
}

/**
 * @param {State} state
 * @param {number} seat
 * @param {Session} session
 */
export function hostButtons(state, seat, session) {
  const { free, handOver, cover } = powersOver(state, seat);
  const name = state.seats[seat]?.name ?? "";
  const label = t("waiting.free.label", { name });
  return [
    free && iconButton("close", label, () => askToFree(session, seat, name)),
    (cover || handOver) &&
      h(
        "div",
        { class: "seat-remedies", role: "group", "aria-label": name },
        cover && button(t("table.cover"), () => letBotCover(session, seat, name)),
        handOver && button(t("people.hand_over"), () => askToHandOver(session, seat, name)),
      ),
  ];
}
