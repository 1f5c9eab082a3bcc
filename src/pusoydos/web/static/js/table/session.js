// What this browser knows of its table: the last state, the clock, and any move on its way.

import { cardList } from "../board/cards.js";
import { isExchanging } from "../board/exchange.js";
import { ApiError, api } from "../core/api.js";
import { toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { openLazily } from "../core/sheet.js";
import { connect } from "../transport/socket.js";

/** @import { ClientMessage, ErrorMessage, Play, Reacted, ServerMessage, State } from "../protocol.js" */
/** @typedef {ReturnType<typeof joinTable>} Session */

/**
 * @param {State} a
 * @param {State | null} b
 */
export function sameDeal(a, b) {
  return a.match === b?.match && a.deal === b.deal;
}

/** @param {State} state */
export function isHost({ seat, table }) {
  return seat !== null && seat === table.host;
}

/** @param {State} state */
export function isUnderWay({ phase }) {
  return phase === "playing" || phase === "deal_over";
}

/**
 * Whether people may come and go here. The code for that loads only then.
 * @param {State} state
 */
export function hasCompany({ seat, table, onlookers, waiting }) {
  return Boolean(seat === null || table.host !== null || onlookers || waiting?.length);
}

/**
 * @param {string} code
 * @param {object} listeners
 * @param {() => void} listeners.onchange
 * @param {(reaction: Reacted) => void} listeners.onreaction
 * @param {(error: string) => void} listeners.onend
 * @param {typeof import("../transport/device.js")} [transport] For a table on this device.
 */
export function joinTable(code, { onchange, onreaction, onend }, transport) {
  /** @type {{from: State, cards: string[]} | null} */
  let pending = null;
  /** @type {number | null} */
  let deadline = null;
  let leaving = false;
  const path = `/api/tables/${code}`;
  /** @type {Set<(state: State) => void>} */
  const sheets = new Set();

  const listeners = {
    /** @param {string} error */
    onend: (error) => leaving || onend(error),
    ondrop() {
      session.dropped = true;
      onchange();
    },
    /** @param {ServerMessage} message */
    onmessage(message) {
      if (message.type === "state") receive(message);
      else if (message.type === "error") refused(message);
      else if (message.type === "reaction") onreaction(message);
    },
  };
  const device = transport?.connect(code, listeners);
  const connection = device ?? connect(path, listeners);

  function sendPending() {
    if (pending) connection.send({ type: "move", step: pending.from.step, cards: pending.cards });
  }

  /** @param {State} state */
  function receive(state) {
    if (pending && state.step !== pending.from.step) {
      const made = isExchanging(pending.from)
        ? state.exchange?.returned
        : state.tricks.flat()[pending.from.tricks.flat().length]?.[1];
      const lost =
        cardList(made ?? "")
          .sort()
          .join() !== [...pending.cards].sort().join();
      if (lost && sameDeal(state, pending.from)) toast(errorText("stale_step"));
      pending = null;
    }
    // Its step makes a move safe to send again: it cannot apply twice.
    if (session.dropped) sendPending();
    if (state.paused || state.seat === null) pending = null;
    deadline = state.seconds_left === null ? null : Date.now() + state.seconds_left * 1000;
    if (state.step !== session.state?.step || state.paused) session.movedAt = Date.now();
    session.state = state;
    session.plays = state.plays ?? session.plays;
    session.dropped = false;
    if (leaving) return;
    onchange();
    for (const draw of sheets) draw(state);
  }

  /** @param {ErrorMessage} error */
  function refused({ code, name }) {
    // The state that outran a move shows whether it was lost or only repeated: see `receive`.
    if (code === "stale_step") return;
    toast(name ? t("table.seated_elsewhere", { name }) : errorText(code));
    pending = null;
    onchange();
  }

  /** @param {unknown} error */
  const report = (error) => toast(errorText(error));

  /**
   * Goes to another page once the server agrees. What the table says meanwhile is not shown.
   * @param {string} page
   * @param {() => Promise<unknown>} ask
   */
  async function depart(page, ask) {
    if (leaving) return;
    leaving = true;
    try {
      await ask();
      navigate(page, { replace: true });
    } catch (error) {
      leaving = false;
      onchange();
      if (error instanceof ApiError && error.code === "deal_staked") session.askToLeave();
      else report(error);
    }
  }

  const session = {
    code,
    /** What only a table on this device can do. */
    device,
    /** @type {State | null} */
    state: null,
    /** @type {Play[]} */
    plays: [],
    /** @type {string[]} Those that the table's group has added. */
    groupReactions: [],
    /** @returns {string} The page that the player came from. */
    home() {
      const { group, date } = session.state?.table ?? {};
      if (device?.isLadder()) return "/ladder";
      if (date) return `/daily?date=${date}`;
      return group ? `/g/${group}` : "/";
    },
    dropped: false,
    /** When the turn began, as far as this page has seen. */
    movedAt: 0,
    close: connection.close,
    sending: () => pending !== null,
    secondsLeft: () => (deadline === null ? null : Math.max(0, (deadline - Date.now()) / 1000)),

    /** @param {ClientMessage} message */
    send(message) {
      if (!connection.send(message)) toast(errorText("offline"));
    },

    /** @param {string[]} cards Sent now, or as soon as there is a socket again. */
    move(cards) {
      if (pending || !session.state) return;
      pending = { from: session.state, cards };
      sendPending();
      onchange();
    },

    /**
     * Draws a sheet now, and again at each new state until it closes.
     * @param {HTMLDialogElement} sheet
     * @param {(state: State) => void} draw
     */
    keepTrue(sheet, draw) {
      sheets.add(draw);
      sheet.addEventListener("close", () => sheets.delete(draw));
      if (session.state) draw(session.state);
    },

    sit: () => api("POST", `${path}/seats`, {}).catch(report),
    wait: () => api("POST", `${path}/queue`, {}).catch(report),
    stopWaiting: () => api("DELETE", `${path}/queue`).catch(report),

    /** @param {string} other A table to wait at, in place of this one. */
    moveTo: (other) => depart(`/t/${other}`, () => api("POST", `/api/tables/${other}/queue`, {})),

    /** Gives up any seat or place in the queue, and goes home. If that costs chips, it asks. */
    leave: ({ evenIfStaked = false } = {}) =>
      depart(session.home(), async () => {
        if (device) return device.leave();
        if (session.state?.seat === null && !session.state.position) return;
        await api("DELETE", `${path}/seats`, { if_free: !evenIfStaked });
      }),

    askToLeave() {
      openLazily(import("./leaving.js"), ({ askToLeave }) => askToLeave(session));
    },
  };
  return session;
}
