// /record: a deal from another table, typed or pasted, and reviewed from one seat.

import { because, cost, heading, moveChip, readOut, sentence } from "../coach/words.js";
import { button, choices, fill, h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { setTitle } from "../core/router.js";
import { pageHeader } from "../core/sheet.js";
import { createAnswer, loadAnalysis, refusal } from "./asking.js";
import { addressOf } from "./position.js";

/** @import { Note } from "../coach/types.js" */
/** @import { Described } from "./position.js" */

/**
 * @typedef {object} Reviewed
 * @property {string[]} names
 * @property {number} deals
 * @property {number} deal
 * @property {number[]} seats Those whose hands the deal gives.
 * @property {number} seat
 * @property {(Note & {position: Described | null})[]} notes
 */

const MOST_CHARACTERS = 20000;
const EXAMPLE = [
  "Pusoy Dos record 2",
  "Rules: spades-high, players=3",
  "Player 1: Ana",
  "Player 2: Ben",
  "Player 3: Cora",
  "",
  "Deal 1",
  "Hand Ana: 3D 3S 5C 6H 7D 8S 9C JD JS QH KD AC 2H",
  "1. Ana: 3 3; Ben: 4D 4H; Cora: p; Ana: J J",
  "2. Ana: 5 6 7 8 9; Cora: 4C 7C 10C QC KC",
  "3. Cora: 5H; Ana: Q; Ben: KS; Ana: A; Ben: 2C; Ana: 2",
  "4. Ana: K",
  "",
].join("\n");

/** What was last on the page, for whoever comes back from the board or reloads. */
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem("record") ?? "{}");
  } catch {
    return {};
  }
}

/** @param {{text: string, deal?: number, seat?: number | null}} asked */
function remember(asked) {
  try {
    sessionStorage.setItem("record", JSON.stringify(asked));
  } catch {
    // Where storage is forbidden, the page is merely empty next time.
  }
}

/**
 * @param {Reviewed["notes"][number]} note
 * @param {{name: string}[]} seats
 */
function noteView(note, seats) {
  const { verdict, played, best, reason, merit, position } = note;
  const head = heading(verdict, played);
  head.append(h("small", null, reason ? cost(note) : t("review.move", { number: note.index + 1 })));
  const board = position && { class: "btn quiet", href: addressOf(position, "/record") };
  return h(
    "li",
    { class: "panel stack" },
    head,
    reason && [because(reason, seats), heading("better", best)],
    reason || verdict === "best"
      ? because(merit, seats)
      : sentence("review.close", { move: moveChip(best) }),
    board && h("a", board, t("record.every_move")),
  );
}

/**
 * @param {Reviewed} review
 * @param {(deal: number, seat: number | null) => unknown} open
 */
function reviewView({ names, deals, deal, seats, seat, notes }, open) {
  const good = notes.filter(({ verdict }) => verdict !== "mistake").length;
  const tally = notes.length
    ? t("review.tally", { good, count: notes.length })
    : t("review.no_choices");
  const numbers = Array.from({ length: deals }, (_, index) => index + 1);
  const players = names.map((name) => ({ name }));
  return [
    h("h2", null, t("record.reviewed", { name: names[seat], deal })),
    h("p", null, tally),
    deals > 1 &&
      choices(
        t("record.deal"),
        numbers.map((each) => [each, each]),
        deal,
        (other) => open(other, seats.length === names.length ? seat : null),
      ),
    seats.length > 1 &&
      choices(
        t("record.player"),
        seats.map((each) => [each, h("bdi", null, names[each])]),
        seat,
        (other) => open(deal, other),
      ),
    h(
      "ol",
      { class: "record-notes stack" },
      notes.map((note) => noteView(note, players)),
    ),
  ];
}

/** @param {HTMLElement} root */
export async function mount(root) {
  await loadAnalysis();
  const last = recall();
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const field = h("textarea", { id: "record", rows: 12, ...plain, oninput: edited }, last.text);
  const answer = createAnswer();
  const example = button(t("record.example"), () => {
    field.value = EXAMPLE;
    edited();
    field.focus();
  });

  function edited() {
    answer.clear();
    example.hidden = field.value.trim() !== "";
    remember({ text: field.value });
  }

  /**
   * @param {number} deal
   * @param {number | null} seat
   */
  async function review(deal, seat) {
    const asked = { text: field.value, deal, seat };
    if ([...asked.text].length > MOST_CHARACTERS) {
      answer.say([
        h("p", { class: "problem" }, t("record.too_long", { most: number(MOST_CHARACTERS) })),
      ]);
      return readOut(answer.el);
    }
    try {
      const found = await answer.ask("/api/records", asked);
      if (!found) return;
      remember(asked);
      answer.say(reviewView(found, review));
      readOut(answer.el.firstElementChild ?? answer.el);
    } catch (error) {
      answer.say(refusal(error));
      readOut(answer.el);
    }
  }

  setTitle(t("record.title"));
  example.hidden = Boolean(last.text);
  const label = h("label", { for: field.id }, t("record.label", { most: number(MOST_CHARACTERS) }));
  const go = button(t("results.review"), () => review(1, null), "primary");
  fill(
    root,
    h(
      "main",
      { class: "page analysis" },
      pageHeader(t("record.title"), "/analyse"),
      h("p", null, t("record.about")),
      h("div", { class: "field" }, label, field),
      h("div", { class: "row even" }, example, go),
      answer.el,
    ),
  );
  if (last.deal) review(last.deal, last.seat);
  return { destroy: answer.clear };
}
