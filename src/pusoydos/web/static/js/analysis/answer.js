// The coach's answer: the position in brief, and every legal move with a bar for its stakes.

import { because, inline, moveChip, sentence, tenths } from "../coach/words.js";
import { button, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { playerName } from "./rivals.js";

/** @import { Move } from "../protocol.js" */
/** @import { Reason } from "../coach/types.js" */
/** @import { Described } from "./position.js" */

/**
 * @typedef {object} Line
 * @property {Move} move
 * @property {number} stakes
 * @property {number} margin
 * @property {number} wins
 * @property {boolean} sure
 * @property {Reason | null} reason
 */

const AT_A_TIME = 40;

/** @param {Described} position */
export function brief({ hand, counts, to_beat, to_beat_by, played }) {
  const name = playerName(to_beat_by ?? 0);
  return h(
    "div",
    { class: "brief" },
    sentence("analysis.you_hold", { cards: inline(hand) }),
    to_beat.length
      ? sentence("analysis.to_beat", { name, cards: inline(to_beat) })
      : h("p", null, t("analysis.you_lead")),
    h("p", null, t("analysis.others_hold", { counts: counts.slice(1).join(", ") })),
    played.length > 0 && h("p", null, t("analysis.gone", { count: played.length })),
  );
}

/**
 * @param {Line} line
 * @param {number} scale The stakes that fill a bar's half.
 * @param {{name: string}[]} seats
 */
function row({ move, stakes, margin, wins, sure, reason }, scale, seats) {
  const bar = h("span", { class: stakes < 0 ? "loses" : "gains" });
  bar.style.width = `${(50 * Math.abs(stakes)) / scale}%`;
  // Playouts alone never make a thing certain.
  const percent = Math.min(99, Math.max(1, Math.round(100 * wins)));
  return h(
    "li",
    null,
    moveChip(move),
    h(
      "span",
      { class: "worth" },
      h("b", null, tenths(stakes, true)),
      margin > 0 && ` ± ${tenths(Math.max(margin, 0.1))}`,
      h("span", { class: "sr-only" }, ` ${t("analysis.stakes")}`),
    ),
    h("span", { class: "worth-bar" }, bar),
    h(
      "small",
      null,
      sure
        ? t("analysis.sure")
        : t(wins < 0.005 ? "analysis.wins_under" : "analysis.wins", { percent }),
    ),
    reason && because(reason, seats),
  );
}

/**
 * A hand can have thousands of plays, which a cheap phone is given a few at a time.
 * @param {Line[]} lines
 * @param {number} players
 */
export function lineList(lines, players) {
  const scale = Math.max(1, ...lines.map(({ stakes }) => Math.abs(stakes)));
  const seats = Array.from({ length: players }, (_, seat) => ({ name: playerName(seat) }));
  const list = h("ol", { class: "lines" });
  const more = button("", extend);
  function extend() {
    const next = lines.slice(list.childElementCount, list.childElementCount + AT_A_TIME);
    list.append(...next.map((line) => row(line, scale, seats)));
    const count = lines.length - list.childElementCount;
    more.textContent = t("analysis.more_moves", { count });
    more.hidden = !count;
  }
  extend();
  return [list, more, h("p", { class: "muted" }, t("analysis.method"))];
}
