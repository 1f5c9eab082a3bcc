// A table on this device, behind the same `connect` as a socket. Each change is saved, then shown.

import { announce, fill, h, toast } from "../core/dom.js";
import { boot, errorText, loadMessages, t } from "../core/i18n.js";
import { isReachable } from "../core/reach.js";
import { navigate } from "../core/router.js";
import { stored } from "../core/settings.js";
import { RUNGS } from "../device/frame.js";
import { coachsHint } from "../device/hint.js";
import { claim, closeTable, keep, keptAt, playedSoFar } from "../device/kept.js";
import { askWorker } from "../device/thread.js";
import { noteWin } from "../ladder/progress.js";

/** @import { Hint } from "../device/hint.js" */
/** @import { Kept } from "../device/kept.js" */
/** @import { Told } from "../device/worker.js" */
/** @import { ClientMessage, ServerMessage, State } from "../protocol.js" */

let toldUnkept = false;

export const load = () => loadMessages("device");

/** The guest as they were last fetched, by this page or an earlier one. */
const player = () => stored("device-player", { name: t("score.player") });

function sayUnkept() {
  if (!toldUnkept) toast(t("device.not_kept"));
  toldUnkept = true;
}

/**
 * @param {HTMLElement} banner
 * @param {number | null} fraction
 */
function showStandIn(banner, fraction) {
  if (fraction === null) return banner.remove();
  fill(banner, t("device.stand_in"), fraction > 0 && ` ${Math.floor(100 * fraction)}%`);
  if (banner.isConnected) return;
  document.querySelector(".mat")?.after(banner);
  announce(t("device.stand_in"));
}

/**
 * @param {string} code
 * @param {object} listeners
 * @param {(message: ServerMessage) => void} listeners.onmessage
 * @param {(error: string) => void} listeners.onend There is nothing to go back to.
 */
export function connect(code, { onmessage, onend }) {
  const closed = new AbortController();
  const banner = h("p", { class: "stand-in", "aria-hidden": true });
  /** @type {((cards: string[] | null) => void)[]} */
  const awaitingSuggestions = [];
  /** @type {ReturnType<typeof askWorker> | undefined} */
  let worker;
  /** @type {Kept} */
  let kept;
  /** @type {ReturnType<typeof claim>} */
  let whyLost;

  function open() {
    if (closed.signal.aborted) return;
    const found = keptAt(code);
    if (typeof found === "string") return end(found);
    [kept, whyLost] = [found, claim(code)];
    worker = askWorker({ open: { code, kept, player: player(), botDelay: boot.bot_delay } }, hear);
    addEventListener("storage", isStillOurs, { signal: closed.signal });
  }

  function isStillOurs() {
    const cause = whyLost();
    if (cause) end(cause);
    return !cause;
  }

  /** @param {Told} told */
  function hear(told) {
    if (told.end) return end(told.end);
    // A tab that was frozen has missed the other's events.
    if (!isStillOurs()) return;
    if (told.kept) {
      kept = told.kept;
      if (!keep(code, kept)) sayUnkept();
    }
    if (told.message?.type === "state") noteWin(told.message);
    if (told.message) onmessage(told.message);
    if (told.standIn !== undefined) showStandIn(banner, told.standIn);
    if (told.suggestion !== undefined) awaitingSuggestions.shift()?.(told.suggestion);
  }

  /** @param {string} error */
  function end(error) {
    close();
    onend(error);
  }

  function close() {
    closed.abort();
    worker?.close();
  }

  // As with a socket, nothing is heard before this returns.
  queueMicrotask(open);

  return {
    close,
    isLadder: () => RUNGS.includes(kept?.bots),

    /** @param {ClientMessage} message */
    send(message) {
      worker?.say(message);
      return true;
    },

    leave() {
      close();
      closeTable(code);
    },

    /**
     * Null once it is no longer wanted.
     * @param {State} state
     * @param {() => boolean} wanted
     * @returns {Promise<Hint | null>}
     */
    async hint(state, wanted) {
      const coached = isReachable() ? await coachsHint(kept, state, wanted) : null;
      if (coached || !wanted()) return coached;
      /** @type {string[] | null} */
      const cards = await new Promise((resolve) => {
        awaitingSuggestions.push(resolve);
        worker?.say({ type: "suggest" });
      });
      if (!cards || !wanted()) return null;
      return { move: cards.length ? [0, cards.join(" "), "", ""] : [0] };
    },

    /** @param {HTMLElement} pressed Opens the last finished deal, which the server must have first. */
    async review(pressed) {
      if (pressed.hasAttribute("aria-busy")) return;
      pressed.setAttribute("aria-busy", "true");
      const match = playedSoFar(kept);
      try {
        const id = await (await import("../device/sync.js")).sendMatch(match);
        if (!closed.signal.aborted) navigate(`/m/${id}/${match.deals.length}?table=${code}`);
      } catch (error) {
        const { code: cause = "offline" } = /** @type {{code?: string}} */ (error);
        toast(cause === "offline" ? t("device.review_later") : errorText(error));
      } finally {
        pressed.removeAttribute("aria-busy");
      }
    },
  };
}
