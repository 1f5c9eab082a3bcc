// The player's cards as toggle buttons: their order, their groups and which are selected.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { settings } from "../core/settings.js";
import { card, cardName, suitOf } from "./cards.js";

const ROW = 7;

/**
 * The hand's rows, with each group side by side in one row wherever that can be done.
 * @param {string[]} loose
 * @param {string[][]} groups
 * @returns {string[][]}
 */
function arrange(loose, groups) {
  const all = [...loose, ...groups.flat()];
  const count = Math.ceil(all.length / ROW);
  // Each digit of `plan` lifts one group that many rows above the lowest.
  for (let plan = 0; plan < count ** groups.length; plan++) {
    const rows = Array.from({ length: count }, (_, row) =>
      groups.filter((_, at) => Math.floor(plan / count ** at) % count === count - 1 - row).flat(),
    );
    if (rows.some((row) => row.length > ROW)) continue;
    const rest = [...loose];
    let left = all.length;
    return rows.map((row, index) => {
      const share = Math.ceil(left / (count - index));
      const taken = rest.splice(0, Math.max(0, share - row.length));
      left -= row.length + taken.length;
      return index === count - 1 ? [...taken, ...row] : [...row, ...taken];
    });
  }
  return count ? arrange(all, []) : [];
}

/**
 * What the player has made of a hand. It outlives the buttons, which a new language replaces.
 * @typedef {{selected: Set<string>, groups: string[][]}} Plan
 * @returns {Plan}
 */
export function newPlan() {
  return { selected: new Set(), groups: [] };
}

/** @param {{onchange: () => void, plan?: Plan}} options */
export function createHand({ onchange, plan = newPlan() }) {
  const el = h("div", { class: "hand", role: "group", "aria-label": t("hand.label") });
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  /** @type {{cards: string[], suits: string, playable?: Set<string> | null, received?: string | null}} */
  let shown = { cards: [], suits: "" };
  /** @type {string[]} */
  let order = [];
  let cursor = 0;

  /** @param {string} code */
  function addButton(code) {
    const button = h(
      "button",
      {
        type: "button",
        "data-card": code,
        onclick: () => {
          if (!plan.selected.delete(code)) plan.selected.add(code);
          paint();
          onchange();
        },
        onfocus: () => {
          cursor = order.indexOf(code);
          paint();
        },
      },
      card(code),
    );
    buttons.set(code, button);
    return button;
  }

  function paint() {
    for (const [code, button] of buttons) {
      const group = plan.groups.findIndex((cards) => cards.includes(code));
      const name = cardName(code);
      const label = group < 0 ? name : t("hand.grouped", { card: name, group: group + 1 });
      button.setAttribute("aria-label", label);
      button.setAttribute("aria-pressed", String(plan.selected.has(code)));
      button.classList.toggle("idle", shown.playable?.has(code) === false);
      button.classList.toggle("received", shown.received === code);
      button.classList.toggle("grouped", group >= 0);
      button.classList.toggle("first", plan.groups[group]?.[0] === code);
      button.classList.toggle("last", plan.groups[group]?.at(-1) === code);
      button.tabIndex = code === order[cursor] ? 0 : -1;
    }
  }

  function layOut() {
    if (el.matches(".touched")) return paint();
    const { cards, suits } = shown;
    const loose = cards.filter((code) => !plan.groups.flat().includes(code));
    if (settings.sortBySuit) {
      loose.sort((a, b) => suits.indexOf(suitOf(a)) - suits.indexOf(suitOf(b)));
    }
    const rows = arrange(loose, plan.groups);
    const hadFocus = el.contains(document.activeElement);
    const under = rows.flat().indexOf(order[cursor]);
    const next = under >= 0 ? under : Math.max(0, Math.min(cursor, cards.length - 1));
    if (rows.flat().join() !== order.join()) {
      order = rows.flat();
      el.replaceChildren(...order.map((code) => buttons.get(code) ?? addButton(code)));
      // Lay the buttons out where they were, so that they glide to where they go.
      if (buttons.values().next().value?.style.length) el.getBoundingClientRect();
    }
    for (const code of buttons.keys()) if (!order.includes(code)) buttons.delete(code);
    el.classList.toggle("three-rows", rows.length > 2);
    el.closest(".table")?.classList.toggle("tall-hand", rows.length > 2);
    el.parentElement?.style.setProperty("--held", String(cards.length));
    rows.forEach((row, rowIndex) => {
      row.forEach((code, column) => {
        const style = buttons.get(code)?.style;
        style?.setProperty("--row", String(rows.length > 1 ? rowIndex : 0.5));
        style?.setProperty("--column", String(column - row.length / 2));
        style?.setProperty("--place", String(order.indexOf(code) - order.length / 2));
      });
    });
    cursor = next;
    paint();
    if (hadFocus) focus();
  }

  function focus() {
    buttons.get(order[cursor])?.focus({ preventScroll: true });
  }

  // Cards never move under a finger: a change waits until it has lifted and its click has landed.
  el.addEventListener("pointerdown", () => {
    const lifted = new AbortController();
    const release = () => {
      lifted.abort();
      setTimeout(() => {
        el.classList.remove("touched");
        layOut();
      });
    };
    el.classList.add("touched");
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(type, release, { signal: lifted.signal });
    }
  });

  return {
    el,
    focus,
    layOut,

    /** Low to high. */
    selected: () => shown.cards.filter((code) => plan.selected.has(code)),

    /** @param {string[]} cards */
    select(cards) {
      plan.selected = new Set(cards);
      paint();
      onchange();
    },

    hasGroups: () => plan.groups.length > 0,

    /** @param {string[]} cards Kept together from now on; none breaks up every group. */
    group(cards) {
      const others = plan.groups.filter((group) => !group.some((code) => cards.includes(code)));
      plan.groups = cards.length ? [...others, cards] : [];
      layOut();
    },

    /**
     * Moves the focus as an arrow key asks.
     * @param {string} key
     */
    step(key) {
      const from = buttons.get(order[cursor]);
      if (!from || !el.contains(document.activeElement)) return focus();
      const here = from.getBoundingClientRect();
      const sideways = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (sideways) cursor = (cursor + sideways + order.length) % order.length;
      else {
        const distances = order.map((code) => {
          const there = buttons.get(code)?.getBoundingClientRect() ?? here;
          return Math.abs(there.y - here.y) < 1 ? Infinity : Math.abs(there.x - here.x);
        });
        const nearest = Math.min(...distances);
        if (nearest < Infinity) cursor = distances.indexOf(nearest);
      }
      focus();
    },

    /** Starts a new deal: forgets the plan. */
    deal() {
      Object.assign(plan, newPlan());
      cursor = 0;
      layOut();
      onchange();
    },

    /** @param {typeof shown} hand The cards low to high, those with a use this turn, and a new one. */
    update(hand) {
      shown = hand;
      for (const code of plan.selected) if (!hand.cards.includes(code)) plan.selected.delete(code);
      plan.groups = plan.groups.filter((group) => group.every((code) => hand.cards.includes(code)));
      layOut();
    },
  };
}
