// Cards, plays and players, drawn and named.

import { h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @type {Record<string, string>} */
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
// Without this selector, phones draw a suit as an emoji: black on our dark blue.
const AS_TEXT = "\ufe0e";

/** @param {string} code */
export function rankOf(code) {
  return code.slice(0, -1);
}

/** @param {string} code */
export function suitOf(code) {
  return code.slice(-1);
}

/** @param {string | string[]} cards */
export function cardList(cards) {
  return typeof cards === "string" ? cards.split(" ").filter(Boolean) : cards;
}

/** @param {string} suit */
export function suitIcon(suit) {
  const use = svg("use", { href: `#suit-${suit}` });
  return svg("svg", { class: "suit", "aria-hidden": "true" }, use);
}

/** @param {string} code Such as "10S". */
export function card(code) {
  const rank = h("span", { class: "rank" }, rankOf(code));
  return h("span", { class: "card", "data-suit": suitOf(code) }, rank, suitIcon(suitOf(code)));
}

/**
 * Cards side by side, which a screen reader reads as one picture.
 * @param {string | string[]} cards
 */
export function cardRow(cards) {
  const codes = cardList(cards);
  const label = codes.map(cardName).join(", ");
  const props = label ? { role: "img", "aria-label": label } : {};
  return h("span", { class: "cards", ...props }, codes.map(card));
}

/** @param {string} suits Low to high. */
export function suitOrder(suits) {
  const order = [...suits].map((suit) => t(`suit.${suit}`)).join(", ");
  const props = { class: "suit-order", role: "img", "aria-label": t("card.order", { order }) };
  const icons = [...suits].map((suit, index) => [
    index > 0 && "‹",
    h("span", { "data-suit": suit }, suitIcon(suit)),
  ]);
  return h("span", props, icons);
}

/**
 * "king" or "8"; in the plural, "kings" or "8s".
 * @param {string} code
 * @param {number} count
 */
function rankName(code, count) {
  const rank = rankOf(code);
  return t(`rank.${/[2JQKA]/.test(rank) ? rank : "number"}`, { rank, count });
}

/**
 * As it is spoken: "10 of spades".
 * @param {string} code
 */
export function cardName(code) {
  return t("card.name", { rank: rankName(code, 1), suit: t(`suit.${suitOf(code)}`) });
}

/**
 * As it is written: "10♠".
 * @param {string} code
 */
export function cardText(code) {
  return rankOf(code) + SYMBOLS[suitOf(code)] + AS_TEXT;
}

/**
 * The placeholders that a sentence about a play may use.
 * @param {string} top The card that decides comparisons.
 * @param {boolean} [spoken]
 */
export function playWords(top, spoken = false) {
  return {
    card: spoken ? cardName(top) : cardText(top),
    rank: rankOf(top),
    ranks: rankName(top, 2),
  };
}

/**
 * "Pair of 8s".
 * @param {string} name
 * @param {string} top
 * @param {boolean} [spoken]
 */
export function playName(name, top, spoken = false) {
  return t(`play.${name}`, playWords(top, spoken));
}

/** @param {{name: string} | null} seat */
export function seatName(seat) {
  return seat?.name || t("seat.nameless");
}

/**
 * A blank disc until faces.js has loaded. A name is always beside it, so it has no label.
 * @param {string} [code] A person's four digits, or a bot's character.
 * @param {"calm" | "thinking" | "glum" | "amazed" | "happy"} [mood]
 */
export function face(code = "", mood = "calm") {
  const el = document.createElement("player-face");
  el.setAttribute("aria-hidden", "true");
  Object.assign(el.dataset, { mood, face: code });
  return el;
}
