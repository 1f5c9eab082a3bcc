// What this browser knows of its table: the last state, the clock, and any move on its way.

import { cardList } from "../board/cards.js";
import { api } from "../core/api.js";
import { toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { connect } from "../transport/socket.js";

/** @import { ClientMessage, ErrorMessage, Play, State } from "../protocol.js" */
/** @typedef {ReturnType<typeof joinTable>} Session */

/**
 * @param {State} a
 * @param {State | null} b
 */
export function sameDeal(a, b) {
  return a.match === b?.match && a.deal === b.deal;
}

/**
 * @param {string} code
 * @param {object} listeners
 * @param {() => void} listeners.onchange
 * @param {(seat: number, reaction: string) => void} listeners.onreaction
 * @param {(error: string) => void} listeners.onend
 */
export function joinTable(code, { onchange, onreaction, onend }) {
  /** @type {{from: State, cards: string[]} | null} */
  let pending = null;
  /** @type {number | null} */
  let deadline = null;
  let leaving = false;

  const connection = connect(code, {
    onend: (error) => leaving || onend(error),
    ondrop() {
      session.dropped = true;
      onchange();
    },
    onmessage(message) {
      if (message.type === "state") receive(message);
      else if (message.type === "error") refused(message);
      else if (message.type === "reaction" && message.seat !== null) {
        onreaction(message.seat, message.reaction);
      }
    },
  });

  function sendPending() {
    if (pending) connection.send({ type: "move", step: pending.from.step, cards: pending.cards });
  }

  /** @param {State} state */
  function receive(state) {
    if (pending && state.step !== pending.from.step) {
      const made = state.tricks.flat()[pending.from.tricks.flat().length];
      const lost =
        cardList(made?.[1] ?? "")
          .sort()
          .join() !== [...pending.cards].sort().join();
      if (lost && sameDeal(state, pending.from)) toast(errorText("stale_step"));
      pending = null;
    }
    // Its step makes a move safe to send again: it cannot apply twice.
    if (session.dropped) sendPending();
    const unseated = state.seat === null && typeof session.state?.seat === "number";
    if (unseated && !leaving) toast(t("table.unseated"));
    deadline = state.seconds_left === null ? null : Date.now() + state.seconds_left * 1000;
    session.state = state;
    session.plays = state.plays ?? session.plays;
    session.dropped = false;
    if (!leaving) onchange();
  }

  /** @param {ErrorMessage} error */
  function refused({ code, name }) {
    // The state that outran a move shows whether it was lost or only repeated: see `receive`.
    if (code === "stale_step") return;
    toast(name ? t("table.seated_elsewhere", { name }) : errorText(code));
    pending = null;
    onchange();
  }

  const session = {
    code,
    /** @type {State | null} */
    state: null,
    /** @type {Play[]} */
    plays: [],
    dropped: false,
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

    async sit() {
      await api("POST", `/api/tables/${code}/seats`, {});
    },

    /** Gives up any seat, and goes home. */
    async leave() {
      if (leaving) return;
      leaving = true;
      try {
        if (session.state?.seat !== null) await api("DELETE", `/api/tables/${code}/seats`);
        navigate("/", { replace: true });
      } catch (error) {
        leaving = false;
        toast(errorText(error));
      }
    },
  };
  return session;
}
