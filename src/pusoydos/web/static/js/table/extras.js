// The parts of the table that load after it: the side panel, reactions and practice tools.

import "../board/sort-sheet.js";
import { trickList } from "../board/trick-list.js";
import { fill, h } from "../core/dom.js";
import { boot, t } from "../core/i18n.js";
import { createExchangeNotices } from "./exchanging.js";
import "./leaving.js";
import { scoreboard } from "./menu.js";
import { createPracticeTools } from "./practice.js";
import { createReactions } from "./reactions.js";
import { hasCompany } from "./session.js";

/** @import { State } from "../protocol.js" */

/**
 * @typedef {object} Parts
 * @property {HTMLElement} el
 * @property {ReturnType<typeof import("../board/board.js").createBoard>} board
 * @property {ReturnType<typeof import("../board/controls.js").createControls>} controls
 */

function createSidePanel() {
  const scores = h("div");
  const moves = h("section", { class: "side-moves", tabindex: 0, "aria-label": t("moves.title") });
  const el = h("div", { class: "side" }, scores, h("h2", null, t("moves.title")), moves);
  /** @type {State | undefined} */
  let latest;
  let listed = "";
  let isShown = false;

  function draw() {
    // Only wide screens show the panel; phones are spared drawing it.
    if (!latest || !isShown) return;
    fill(scores, scoreboard(latest));
    const made = JSON.stringify([latest.exchange, latest.tricks]);
    if (made === listed) return;
    listed = made;
    fill(moves, trickList(latest)).scrollTop = moves.scrollHeight;
  }

  const resizes = new ResizeObserver(() => {
    isShown = el.offsetParent !== null;
    draw();
  });
  resizes.observe(el);
  return {
    el,
    destroy: () => resizes.disconnect(),
    /** @param {State} state */
    update(state) {
      latest = state;
      draw();
    },
  };
}

/** Keeps a phone awake through the others' turns, where the browser allows it. Gives the undo. */
function stayAwake() {
  /** @type {Promise<WakeLockSentinel | null | undefined>} */
  let lock = Promise.resolve(null);
  const done = new AbortController();
  /** @param {WakeLockSentinel | null | undefined} held */
  function renew(held) {
    if (document.hidden || (held && !held.released)) return held;
    return navigator.wakeLock?.request().catch(() => null);
  }
  function ask() {
    lock = lock.then(renew);
  }
  ask();
  // A hidden page loses its lock, and an iPhone grants one only just after a tap.
  for (const type of ["visibilitychange", "click"]) {
    document.addEventListener(type, ask, { signal: done.signal });
  }
  return () => {
    done.abort();
    lock.then((held) => held?.release());
  };
}

/**
 * @param {import("./session.js").Session} session
 * @param {Parts} parts
 */
export function addExtras(session, parts) {
  const side = createSidePanel();
  const tellExchange = createExchangeNotices();
  const reactions = createReactions(session, parts);
  const onLadder = session.device?.isLadder();
  const practising = session.state?.table.kind === "practice" && session.state.seat !== null;
  const practice = practising && !onLadder ? createPracticeTools(session, parts) : null;
  const letSleep = session.state?.table.turn_seconds ? stayAwake() : null;
  /** @type {Promise<((state: State) => void) | undefined> | undefined} */
  let onlookers;
  const destroyed = new AbortController();
  let updateGroup = () => {};
  parts.el.append(side.el);
  if ("serviceWorker" in navigator) {
    import("../offline/keeper.js").then((keeper) => keeper.keepAfterTable()).catch(console.warn);
  }
  if (session.state?.table.group) {
    import("../group/at-table.js")
      .then(async ({ addGroup }) => {
        updateGroup = await addGroup(session, parts, destroyed.signal);
      })
      .catch(console.warn);
  }
  /** @type {Promise<((state: State) => void) | void> | false} */
  const comparison =
    session.state?.table.kind === "daily" &&
    import("../daily/at-table.js")
      .then(({ addComparison }) => addComparison(parts.el, destroyed.signal))
      .catch(console.warn);
  const ladder =
    onLadder &&
    import("../ladder/at-table.js")
      .then(({ addLadder }) => addLadder(session, parts.el, reactions.say))
      .catch(console.warn);
  const strong = session.state?.seats.some((seat) => /hard|master/.test(seat?.bot ?? ""));
  if (strong && !session.device && boot.coach !== "ready") {
    import("./stand-ins.js").then((standIns) => standIns.mentionStandIns()).catch(console.warn);
  }

  /** @param {State} state */
  async function showOnlookers(state) {
    onlookers ??= import("./onlookers.js")
      .then(({ addOnlookers }) => addOnlookers(session, parts))
      .catch((error) => {
        console.warn(error);
        onlookers = undefined;
        return undefined;
      });
    (await onlookers)?.(state);
  }

  return {
    react: reactions.show,

    /** @param {State} state */
    update(state) {
      side.update(state);
      tellExchange(state);
      reactions.update(state);
      practice?.update(state);
      updateGroup();
      if (comparison) comparison.then((compare) => compare?.(state));
      if (ladder) ladder.then((follow) => follow?.(state));
      if (onlookers || hasCompany(state)) showOnlookers(state);
    },

    destroy() {
      destroyed.abort();
      side.destroy();
      letSleep?.();
    },
  };
}
