// /m/ID: how a match stood, and the way in to each of its finished deals.

import { suitOrder } from "../board/cards.js";
import { api } from "../core/api.js";
import { button, fill, h, icon } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { setTitle } from "../core/router.js";
import { pageHeader } from "../core/sheet.js";
import { openRules } from "../waiting/rules-sheet.js";
import { amount, loadHistory, outcome, player, recordLink, when } from "./summary.js";

/** @import { MatchInfo } from "../protocol.js" */
/** @typedef {{scores: number[], places: number[]}} Result */

/** @param {MatchInfo} match */
function standings(match) {
  const { seats, for_chips, stake } = match;
  const order = [...seats.keys()].sort(
    (a, b) => seats[b].wins - seats[a].wins || seats[b].stakes - seats[a].stakes,
  );
  const headings = [
    t("score.player"),
    t("score.wins"),
    for_chips ? t("history.chips") : t("score.points"),
  ];
  const rows = order.map((seat) =>
    h(
      "tr",
      { class: seat === match.winner && "victor" },
      h("th", { scope: "row" }, player(match, seat)),
      h("td", null, number(seats[seat].wins)),
      h("td", null, amount(seats[seat].stakes * (for_chips ? stake : 1))),
    ),
  );
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h(
    "table",
    { class: "scoreboard" },
    h("thead", null, h("tr", null, head)),
    h("tbody", null, rows),
  );
}

/**
 * A finished deal: who won it, and what it came to for the viewer, or else for that winner.
 * @param {MatchInfo} match
 * @param {Result} result
 * @param {number} deal
 */
function dealRow(match, { scores, places }, deal) {
  const winner = places.indexOf(1);
  const stakes = scores[match.seat ?? winner];
  return h(
    "a",
    { href: `/m/${match.id}/${deal}` },
    h(
      "span",
      { class: "what" },
      h("span", null, t("table.deal", { deal })),
      h("small", null, outcome({ ...match, winner })),
    ),
    amount(stakes * (match.for_chips ? match.stake : 1)),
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
  const title = t(`kind.${match.kind}`);
  setTitle(title);
  const terms = match.for_chips
    ? t("waiting.chips.yes", { count: match.stake })
    : t("waiting.chips.no_stake");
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
        h("h2", null, outcome(match)),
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
