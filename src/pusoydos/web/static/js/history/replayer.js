// The table as it stood at any move of a finished deal. A review adds to what this gives it.

import { createBoard } from "../board/board.js";
import { playName, seatName } from "../board/cards.js";
import { trickList } from "../board/trick-list.js";
import { announce, button, fill, h, icon, iconButton, toggle } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openSheet, pageHeader } from "../core/sheet.js";
import { openRules } from "../waiting/rules-sheet.js";
import { linkBox } from "../waiting/share.js";
import { createHands } from "./hands.js";
import { after, moments } from "./moments.js";
import { createStepper } from "./stepper.js";
import { recordLink } from "./summary.js";
import { openWhatIf } from "./what-if.js";

/** @import { Move } from "../protocol.js" */
/** @import { FinishedDeal, Moment } from "./moments.js" */
/** @typedef {ReturnType<typeof createReplayer>} Replayer */

// Safari refuses more than a hundred changes of address in ten seconds, which a held key makes.
const ADDRESS_DELAY_MS = 120;

/**
 * @param {FinishedDeal} deal
 * @param {Moment} moment
 * @param {boolean} [spoken]
 */
function caption({ match, places }, { last, next, tricks, exchange, stoodIn }, spoken) {
  if (!last) return exchange ? t("exchange.title") : t("replay.dealt");
  const name = seatName(match.seats[last[0]]);
  const move =
    last.length === 1
      ? t("replay.passed", { name })
      : t(tricks.length ? "replay.played" : "replay.gave_back", {
          name,
          play: playName(last[2], last[3], spoken),
        });
  if (next) return stoodIn ? t(`replay.by.${stoodIn}`, { move }) : move;
  const winner = t("results.won_deal", { name: seatName(match.seats[places.indexOf(1)]) });
  return spoken ? `${move}. ${winner}` : winner;
}

/**
 * @param {FinishedDeal} deal
 * @param {number} index
 */
function openMore({ match, number }, index) {
  /**
   * @param {number} other
   * @param {string} label
   */
  const toDeal = (other, label) =>
    other >= 1 &&
    other <= match.deals &&
    h("a", { class: "btn", href: `/m/${match.id}/${other}` }, label);
  const deals = [
    toDeal(number - 1, t("replay.previous_deal")),
    toDeal(number + 1, t("results.next")),
  ];
  openSheet(
    t("replay.link"),
    linkBox(`/m/${match.id}/${number}#${index}`, t("replay.share_text")),
    match.deals > 1 && h("div", { class: "row even" }, deals),
    button(t("history.rules"), () => openRules(match)),
    recordLink(match, "btn"),
  );
}

/**
 * `index` counts the moves made, so the decision numbered n from 0 is faced at index n. The
 * address's fragment holds it.
 * @param {FinishedDeal} deal
 */
export function createReplayer(deal) {
  const { match } = deal;
  const all = moments(deal);
  const moves = all.length - 1;
  const board = createBoard();
  const hands = createHands(deal, all);
  const stepper = createStepper(moves, (index) => {
    goTo(index);
    announce(caption(deal, all[replayer.index], true));
  });
  const status = h("p", { class: "replay-status" });
  const handSlot = h("div", { class: "hand-slot" });
  const panel = h("div", { class: "replay-panel" });
  const allHands = toggle(t("replay.all_hands"), true, showAllHands);
  const everyHand = /** @type {HTMLInputElement} */ (allHands.querySelector("input"));
  // Someone who did not play has no hand of their own to be left with.
  allHands.hidden = match.seat === null;
  const seats = match.seats.map((_, step) => ((match.seat ?? 0) + 1 + step) % match.seats.length);
  /** @type {((index: number) => void)[]} */
  const listeners = [];
  /** @type {Move | null} */
  let supposed = null;
  let addressing = 0;
  let uncover = () => {};

  const shown = () => (supposed ? after(all[replayer.index], supposed) : all[replayer.index]);

  function draw() {
    const real = all[replayer.index];
    const moment = shown();
    const { next } = moment;
    const counts = moment.hands.map((hand) => hand.length);
    const turn = next?.[0] ?? null;
    board.update({ ...moment, seat: match.seat, seats: match.seats, counts, turn });
    const lent = handSlot.childElementCount > 0;
    const open = seats.filter((seat) => (seat === match.seat ? !lent : everyHand.checked));
    // A supposed move does not end the deal, so it must not bring out the scores.
    hands.update({ ...moment, next: real.next }, open);
    stepper.update(replayer.index);
    const said = caption(deal, { ...moment, next: real.next });
    fill(status, h("bdi", null, said), h("span", null, `${replayer.index}/${moves}`));
  }

  /** @param {number} wanted */
  function goTo(wanted) {
    replayer.index = Math.max(0, Math.min(moves, wanted));
    supposed = null;
    draw();
    clearTimeout(addressing);
    const address = () => history.replaceState(history.state, "", `#${replayer.index}`);
    addressing = setTimeout(address, ADDRESS_DELAY_MS);
    for (const listener of listeners) listener(replayer.index);
  }

  /** @param {boolean} open */
  function showAllHands(open) {
    everyHand.checked = open || match.seat === null;
    draw();
  }

  const listMoves = () => openSheet(t("moves.title"), trickList({ ...match, ...shown() }));
  const header = pageHeader(
    t("replay.title", { number: deal.number, deals: match.deals }),
    `/m/${match.id}`,
    iconButton("hint", t("what_if.title"), () => openWhatIf(replayer)),
    iconButton("list", t("moves.title"), listMoves),
    iconButton("menu", t("replay.options"), () => openMore(deal, replayer.index)),
  );
  const asked = new URLSearchParams(location.search);
  // A table on this device is known by its own code, which the server does not have.
  const table = asked.get("from") === "table" ? match.code : asked.get("table")?.match(/^\w+$/);
  if (table) {
    // The match may be going on, so the way back to it is spelled out.
    const back = { class: "btn icon to-table", href: `/t/${table}`, "data-back": true };
    header.firstElementChild?.replaceWith(h("a", back, icon("back"), t("replay.to_table")));
  }
  const beside = h("div", { class: "replay-side" }, panel, hands.el, handSlot, allHands);
  const el = h("main", { class: "replay" }, header, board.el, status, beside, stepper.el);

  const replayer = {
    el,
    deal,
    moments: all,
    index: Math.min(moves, Number(/^#(\d+)/.exec(location.hash)?.[1] ?? 0)),
    /** Empty, between the table and the hands. */
    panel,
    /** The row of first, previous, next and last. */
    buttons: stepper.buttons,
    goTo,
    showAllHands,

    /** @param {(index: number) => void} listener Told of every step. */
    onstep: (listener) => void listeners.push(listener),

    /** @param {Move | null} move Shown as if it were made from here, until the next step. */
    suppose(move) {
      supposed = move;
      draw();
    },

    /** @param {HTMLElement | null} hand Shown in place of the viewer's cards; null restores them. */
    replaceHand(hand) {
      fill(handSlot, hand);
      draw();
    },

    /**
     * Puts another screen in the replay's place. Gives the way to bring the replay back.
     * @param {HTMLElement} screen
     * @param {() => void} onclose
     */
    cover(screen, onclose) {
      el.hidden = true;
      el.after(screen);
      scrollTo(0, 0);
      uncover = () => {
        uncover = () => {};
        onclose();
        screen.remove();
        el.hidden = false;
      };
      return () => uncover();
    },

    destroy() {
      uncover();
      clearTimeout(addressing);
      stepper.destroy();
    },
  };
  draw();
  return replayer;
}
