// Buttons that select a play. Plays that share a name share a button, which steps through them.

import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { cardList, cardName, playWords } from "./cards.js";
import { keyOf } from "./choice.js";

/** @import { Play } from "../protocol.js" */

/** @param {(cards: string[]) => void} onselect */
export function createShortcuts(onselect) {
  // Scrolling back forces a layout, so it is done only when there is a need.
  let isScrolled = false;
  const onscroll = () => {
    isScrolled = el.scrollLeft !== 0;
  };
  const el = h("div", { class: "shortcuts", role: "group", onscroll });
  /** @type {{button: HTMLElement, plays: Play[]}[]} */
  let shown = [];
  let listed = "";
  let selection = "";

  /** @param {Play[]} plays */
  const selectedAmong = (plays) => plays.findIndex(([cards]) => keyOf(cards) === selection);

  /**
   * @param {string} label
   * @param {Play[]} plays
   */
  function shortcut(label, plays) {
    const [, name, top] = plays[0];
    const single = name === "single";
    const button = h(
      "button",
      {
        type: "button",
        onclick: () => onselect(cardList(plays[selectedAmong(plays) + 1]?.[0] ?? "")),
      },
      h("span", { class: "pill", "aria-hidden": single }, label, plays.length > 1 && h("small")),
      single && h("span", { class: "sr-only" }, cardName(top)),
    );
    return { button, plays };
  }

  return {
    el,

    /**
     * @param {Play[]} plays By size, then weakest first.
     * @param {string[]} selected
     * @param {boolean} legal Whether they can be played now.
     */
    update(plays, selected, legal) {
      selection = keyOf(selected);
      el.setAttribute("aria-label", legal ? t("shortcuts.legal") : t("shortcuts.held"));
      el.classList.toggle("legal", legal);
      if (plays.join() !== listed) {
        listed = plays.join();
        /** @type {Map<string, Play[]>} */
        const named = new Map();
        /** @param {Play} play */
        const size = ([cards]) => cardList(cards).length;
        for (const play of [...plays].sort((a, b) => size(b) - size(a))) {
          const label = t(`short.${play[1]}`, playWords(play[2]));
          named.set(label, [...(named.get(label) ?? []), play]);
        }
        shown = [...named].map(([label, same]) => shortcut(label, same));
        const buttons = shown.map(({ button }) => button);
        fill(el, buttons);
        if (isScrolled) el.scrollLeft = 0;
      }
      shown.forEach(({ button, plays: same }, index) => {
        const at = selectedAmong(same);
        const count = button.querySelector("small");
        if (count) count.textContent = at < 0 ? `×${same.length}` : `${at + 1}/${same.length}`;
        button.setAttribute("aria-pressed", String(at >= 0));
        // One stop for the Tab key; the arrows reach the rest.
        button.tabIndex = index === 0 ? 0 : -1;
      });
    },

    /** @param {string} key An arrow key, pressed on one of these buttons. */
    step(key) {
      const from = shown.findIndex(({ button }) => button === document.activeElement);
      const by = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
      shown.at((from + by) % shown.length)?.button.focus();
    },
  };
}
