// A match in progress: the top bar, the board and the player's controls, then each deal's results.

import { createBoard } from "../board/board.js";
import { seatName, suitOrder } from "../board/cards.js";
import { createControls } from "../board/controls.js";
import { isExchanging } from "../board/exchange.js";
import { newPlan } from "../board/hand.js";
import { goesByTotals, matchWords, progress } from "../board/progress.js";
import { button, freshen, h, icon, iconButton } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { store, stored } from "../core/settings.js";
import { openLazily } from "../core/sheet.js";
import { createCues, sound } from "./cues.js";
import { createResults, headline } from "./results.js";
import { sameDeal } from "./session.js";
import { createStandby, isStalled } from "./standby.js";

/** @import { State } from "../protocol.js" */
/** @import { View } from "./screen.js" */
/** @import { Session } from "./session.js" */

const LAST_PLAY_MS = 1600;
/** How long a first move waits for its sound and its moment, which may be in the cache. */
const FOLLOWERS_MS = 200;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * What outlives a view, which a change of language replaces: the plan, and the deal it is for.
 * @type {WeakMap<Session, {plan: import("../board/hand.js").Plan, deal: State | null}>}
 */
const memories = new WeakMap();

/**
 * The strip's words while the player cannot move.
 * @param {Session} session
 * @param {State} state
 */
function notice(session, state) {
  const { seat, turn, seats, counts, out } = state;
  if (session.sending()) return t("table.sending");
  if (turn === null) return headline(state, out[0], "deal");
  if (state.paused) return t("table.paused");
  const name = seatName(seats[turn]);
  if (isExchanging(state)) return t("turn.giving_back", { name });
  if (isStalled(state)) return t("turn.stalled", { name });
  if (seat === null) return t("turn.watching", { name });
  return counts[seat] ? t("turn.theirs", { name }) : t("turn.out", { name });
}

/**
 * What a stake is worth to the viewer in this deal. Nothing, where chips never come into it.
 * @param {State} state
 */
function stakeMark({ seat, seats, table }) {
  const count = table.stake;
  if (!count || table.kind === "practice") return null;
  const staked = seat === null ? table.for_chips : seats[seat]?.staked;
  const label = staked ? t("chips.deal", { count }) : t("chips.not_yours");
  const props = { class: "stake-mark", role: "img", "aria-label": label, title: label };
  return h("span", { ...props, "data-staked": staked }, icon("chip"), staked ? count : 0);
}

/**
 * @param {Session} session
 * @param {() => void} openMenu
 * @returns {View}
 */
export function createGame(session, openMenu) {
  const memory = memories.get(session) ?? { plan: newPlan(), deal: null };
  memories.set(session, memory);
  const board = createBoard({ sweep: true });
  const controls = createControls({ onmove: session.move, plan: memory.plan });
  const results = createResults(session, goOn);
  const cues = createCues(session);
  /** @type {State} */
  let state;
  /** @type {ReturnType<typeof import("./extras.js").addExtras> | undefined} */
  let extras;
  /** @type {Awaited<ReturnType<typeof import("./effects.js").addEffects>> | undefined} */
  let effects;
  /** @type {Promise<unknown> | undefined} */
  let followers;
  /** @type {State | null} The latest, if it came during the dealing. */
  let held = null;
  let isDealing = false;
  let resultsTimer = 0;
  let wasDropped = false;
  let destroyed = false;
  let reading = false;

  const openRules = () =>
    openLazily(import("../waiting/rules-sheet.js"), (sheet) => sheet.openRules(state.table));
  const openMoves = () => openLazily(import("./menu.js"), (menu) => menu.openMoves(session));
  const score = h("h1");
  const suits = button("", openRules, "quiet suits");
  const bar = h(
    "header",
    { class: "bar" },
    iconButton("menu", t("menu.title"), openMenu),
    score,
    suits,
  );
  const standby = createStandby(session.send);
  const moves = { type: "button", class: "see-moves", "aria-label": t("moves.title") };
  board.mat.append(h("button", { ...moves, onclick: openMoves }));
  controls.actions.append(standby.el);
  const el = h("main", { class: "table" }, bar, board.el, controls.el, results.el);

  // Nothing here is needed for a first move, so it follows the cards onto a slow network or phone.
  function loadFollowers() {
    followers ??= Promise.all([
      import("./extras.js").then(({ addExtras }) => {
        if (destroyed) return;
        extras = addExtras(session, { el, board, controls });
        extras.update(state);
      }),
      import("./effects.js").then(async ({ addEffects }) => {
        effects = await addEffects({ el, board, controls });
        if (!destroyed) effects.update(state, null);
      }),
    ]).catch(console.warn);
    return followers;
  }

  /** @param {number} ms Nobody is seen to move for so long, while the cards are in the air. */
  async function holdMoves(ms) {
    isDealing = true;
    await pause(ms);
    await Promise.race([loadFollowers(), pause(FOLLOWERS_MS)]);
    isDealing = false;
    if (held && !destroyed) view.update(held);
  }

  /** Once for each deal, though the page be reloaded, and never after the player has moved in it. */
  function showDealing() {
    const deal = `${state.match} ${state.deal}`;
    const moved = state.tricks.flat().some(([by]) => by === (state.seat ?? by));
    if (moved || stored("dealt", "") === deal) return;
    store("dealt", deal);
    const ms = board.deal(controls.hand.el);
    if (ms) holdMoves(ms);
    sound("deal");
  }

  /** @param {boolean} shown */
  function showResults(shown) {
    if (shown === el.classList.contains("over")) return;
    el.classList.toggle("over", shown);
    if (!document.querySelector("dialog[open]")) (shown ? results : controls.hand).focus();
  }

  function drawBar() {
    const { seat, table } = state;
    const [heading, ending] = matchWords(state);
    const title = h("span", null, heading);
    const goal = h(
      "small",
      null,
      h("span", { class: "goal" }, ending),
      seat !== null && progress(state, seat),
      stakeMark(state),
    );
    freshen(score, title, " ", goal);
    freshen(suits, h("span", { class: "sr-only" }, t("menu.rules")), suitOrder(table.rules.suits));
  }

  function goOn() {
    reading = false;
    if (session.state?.phase === "playing") view.update(session.state);
    else session.send({ type: "ready" });
  }

  /** @type {View} */
  const view = {
    el,

    update(next) {
      // With no turn timer there is no hurry: results stay, though the next deal has begun.
      if (reading && next.phase === "playing") return cues.update(next, "");
      held = isDealing && !state.legal.length ? next : null;
      if (held) return;
      const before = state;
      // What happened while the connection was down is shown, but not acted out.
      const live = before && !wasDropped;
      wasDropped = session.dropped;
      state = next;
      const { seat, table, phase } = state;
      el.dataset.phase = phase;
      el.dataset.kind = table.kind;
      el.classList.toggle("watching", seat === null);
      const isLong = table.rules.wins_needed > 1 || goesByTotals(table.rules);
      board.update({ ...state, progress: (other) => isLong && progress(state, other) });
      drawBar();
      controls.update({
        ...state,
        plays: session.plays,
        suits: table.rules.suits,
        locked: session.sending(),
        notice: notice(session, state),
      });
      const isNew = !sameDeal(state, memory.deal);
      if (isNew) controls.hand.deal();
      memory.deal = state;
      const hadFocus = standby.el.contains(document.activeElement);
      standby.update(state);
      controls.actions.classList.toggle("replaced", !standby.el.hidden);
      if (hadFocus && !standby.el.contains(document.activeElement)) controls.hand.focus();

      if (phase === "playing") {
        clearTimeout(resultsTimer);
        showResults(false);
        if (isNew) showDealing();
      } else {
        results.update(state);
        if (before?.phase !== phase) {
          reading = phase === "deal_over" && seat !== null && !table.turn_seconds;
        }
        if (!before) showResults(true);
        else if (before.phase === "playing") {
          resultsTimer = setTimeout(() => {
            showResults(true);
            if (live) effects?.end(results.el, state);
          }, LAST_PLAY_MS);
        }
      }
      cues.update(state, controls.status());
      extras?.update(state);
      effects?.update(state, live ? before : null);
      if (!isDealing) loadFollowers();
    },

    tick() {
      const left = session.secondsLeft();
      if (!state || held) return;
      const timed = state.phase === "playing" ? left : null;
      controls.tick(state.turn === state.seat ? timed : null);
      if (timed !== null) board.tick(timed, state.table.turn_seconds);
      results.tick(state.table.turn_seconds ? left : null);
    },

    react: (reaction) => extras?.react(reaction),

    destroy() {
      destroyed = true;
      clearTimeout(resultsTimer);
      controls.destroy();
      cues.destroy();
      extras?.destroy();
    },
  };
  return view;
}
