// /m/ID: how a match stood, and the way in to each of its finished deals.

import { suitOrder } from "../board/cards.js";
import { goesByTotals } from "../board/progress.js";
import { api } from "../core/api.js";
import { button, fill, h, icon } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { setTitle } from "../core/router.js";
import { pageHeader } from "../core/sheet.js";
import { openRules } from "../waiting/rules-sheet.js";
import { kindOf } from "./kind.js";
import {
  amount,
  holderIn,
  isViewer,
  loadHistory,
  outcome,
  player,
  recordLink,
  when,
  wonBy,
} from "./summary.js";

/** @import { MatchInfo } from "../protocol.js" */
/** @typedef {{scores: number[], places: number[], paid: number[] | null}} Result */

/**
 * A row for each who held the seat. Its wins and score are the seat's, and chips each holder's own.
 * @param {MatchInfo} match
 * @param {number} seat
 */
function seatRows(match, seat) {
  const { wins, stakes, holders = [] } = match.seats[seat];
  const shared = { rowspan: holders.length };
  return holders.map((holder, index) => {
    const { first_deal: first, last_deal: last, chips } = holder;
    const spell = t("history.held", { first, last, count: Math.max(1, last - first + 1) });
    const won = seat === match.winner && holder === holderIn(match, seat, match.deals);
    return h(
      "tr",
      { class: won && "victor" },
      h(
        "th",
        { scope: "row" },
        player(match, holder),
        holders.length > 1 && h("small", { class: "muted" }, spell),
      ),
      !index && h("td", shared, number(wins)),
      match.for_chips ? h("td", null, amount(chips)) : !index && h("td", shared, amount(stakes)),
    );
  });
}

/** @param {MatchInfo} match */
function standings(match) {
  const { seats, for_chips } = match;
  /** @param {number} seat */
  const wins = (seat) => (goesByTotals(match.rules) ? 0 : seats[seat].wins);
  const order = [...seats.keys()].sort(
    (a, b) => wins(b) - wins(a) || seats[b].stakes - seats[a].stakes,
  );
  const headings = [
    t("score.player"),
    t("score.wins"),
    for_chips ? t("history.chips") : t("score.points"),
  ];
  const bodies = order.map((seat) => h("tbody", null, seatRows(match, seat)));
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", { class: "scoreboard" }, h("thead", null, h("tr", null, head)), bodies);
}

/**
 * A finished deal: who won it, and what it came to for the viewer, if they played it. Someone who
 * played none of the match is shown the winner's.
 * @param {MatchInfo} match
 * @param {Result} result
 * @param {number} deal
 */
function dealRow(match, { scores, places, paid }, deal) {
  const winner = places.indexOf(1);
  const own = scores.findIndex((_, seat) => isViewer(match, holderIn(match, seat, deal)));
  const figure = (paid ?? scores)[match.seat === null ? winner : own];
  const unit = paid ? t("history.unit.chips") : t("history.unit.stakes");
  return h(
    "a",
    { href: `/m/${match.id}/${deal}` },
    h(
      "span",
      { class: "what" },
      h("span", null, t("table.deal", { deal })),
      h("small", null, wonBy(match, holderIn(match, winner, deal))),
    ),
    figure !== undefined && h("span", { class: "figure" }, amount(figure), h("small", null, unit)),
    icon("next"),
  );
}

/** @param {MatchInfo & {results: Result[]}} match */
function deals(match) {
  const links = match.results.map((result, index) => dealRow(match, result, index + 1));
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("history.deals")),
    h("p", { class: "muted" }, match.deals ? t("history.deals.text") : t("history.deals.none")),
    match.deals > 0 && h("div", { class: "links entries" }, links),
  );
}

/**
 * @param {HTMLElement} root
 * @param {{id: string}} params
 */
export async function mount(root, { id }) {
  /** @type {[MatchInfo & {results: Result[]}, unknown]} */
  const [match] = await Promise.all([api("GET", `/api/matches/${id}`), loadHistory()]);
  const title = kindOf(match);
  setTitle(title);
  const terms = match.for_chips
    ? t("waiting.chips.yes", { count: match.stake })
    : t("waiting.chips.no_stake");
  const [verdict, sequel] = outcome(match);
  const result = h(
    "section",
    { class: "invite banig" },
    h("div", { class: "weave" }),
    h(
      "div",
      { class: "stack verdict" },
      h(
        "div",
        null,
        h("h2", null, verdict),
        sequel && h("p", null, sequel),
        h("p", { class: "muted" }, when(match.started_at)),
      ),
      standings(match),
      h("p", { class: "muted" }, terms),
    ),
    h("div", { class: "weave" }),
  );
  const rest = h(
    "div",
    { class: "stack" },
    deals(match),
    button([t("history.rules"), suitOrder(match.rules.suits)], () => openRules(match)),
    match.deals > 0 && recordLink(match, "btn"),
  );
  const columns = h("div", { class: "halves" }, result, rest);
  fill(root, h("main", { class: "page past" }, pageHeader(title, "/history"), columns));
}
