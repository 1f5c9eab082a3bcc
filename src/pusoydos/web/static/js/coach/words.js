// The coach's sentences, with cards drawn in the line.

import { cardList, cardRow, seatName } from "../board/cards.js";
import { announce, h } from "../core/dom.js";
import { language, t } from "../core/i18n.js";

/** @import { Move } from "../protocol.js" */
/** @import { Note, Reason } from "./types.js" */

/** @param {string | string[]} cards */
export function inline(cards) {
  const row = cardRow(cards);
  row.classList.add("inline");
  return row;
}

/** @param {Move} move */
export function moveChip(move) {
  const cards = cardList(move[1] ?? "");
  return cards.length ? inline(cards) : h("span", { class: "pass-chip" }, t("move.pass"));
}

/**
 * A paragraph whose placeholders may be elements.
 * @param {string} key
 * @param {Record<string, Node | string | number | null>} [gaps]
 */
export function sentence(key, gaps = {}) {
  const text = t(key, typeof gaps.count === "number" ? { count: gaps.count } : {});
  const parts = text.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? gaps[part] : part));
  return h("p", null, parts);
}

/**
 * @param {Reason} reason
 * @param {({name: string} | null)[]} seats
 */
export function because({ code, cards, seat, count, versus }, seats) {
  const name = h("bdi", null, seatName(seats[seat ?? 0]));
  return sentence(`reason.${code}`, { cards: inline(cards), name, count, versus });
}

/**
 * Stakes to one decimal, which is all that an estimate is good for.
 * @param {number} stakes
 * @param {boolean} [withSign]
 */
export function tenths(stakes, withSign = false) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  const size = Math.abs(stakes).toLocaleString(language(), digits);
  if (!withSign || Math.abs(stakes) < 0.05) return size;
  return `${stakes < 0 ? "−" : "+"}${size}`;
}

/**
 * What a loss comes to. It is never rounded away, nor its margin.
 * @param {Note} note
 */
export function cost({ loss, margin }) {
  const shown = { loss: tenths(Math.max(loss, 0.1)), margin: tenths(Math.max(margin, 0.1)) };
  return t("coach.cost", shown);
}

/**
 * @param {Note["verdict"] | "better"} verdict
 * @param {Move} move
 */
export function heading(verdict, move) {
  const label = h("b", { class: `judged ${verdict}` }, t(`coach.verdict.${verdict}`));
  return h("h2", { class: "note-head" }, label, moveChip(move));
}

/**
 * @param {Node} node
 * @returns {string}
 */
function spoken(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.matches("button, a")) return "";
  const text = node.getAttribute("aria-label") ?? [...node.childNodes].map(spoken).join("");
  return node.matches("p, h2, b") ? `${text} ` : text;
}

/** @param {Element} el Read to a screen reader, but for its buttons. */
export function readOut(el) {
  announce(spoken(el).trim());
}
