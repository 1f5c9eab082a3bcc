// Offers sound once, at a browser's first table, until the player first plays a card.

import { playsOf } from "../board/trick.js";
import { h, icon, toast } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { changeSetting, settings, store } from "../core/settings.js";
import { sound } from "./cues.js";

/** @import { State } from "../protocol.js" */

/**
 * @param {import("./extras.js").Parts} parts
 * @returns {(state: State) => void}
 */
export function offerSound({ board, controls }) {
  const label = `${t("sound.ask")} ${t("sound.offer")}`;
  const pill = h("span", null, icon("sound"), h("span", null, t("sound.ask")));
  const props = { type: "button", class: "sound-offer", "aria-label": label, onclick: accept };
  const el = h("button", props, pill);
  let offered = false;

  function withdraw() {
    if (el === document.activeElement) controls.hand.focus();
    el.remove();
  }

  function accept() {
    changeSetting("sound", true);
    sound("turn");
    toast(t("sound.on"));
    withdraw();
  }

  return ({ seat, tricks, phase }) => {
    // It lies where the player's own cards will.
    const played = playsOf(tricks.flat()).some(([by]) => by === seat);
    if (played || seat === null || phase !== "playing" || settings.sound) return withdraw();
    if (offered) return;
    offered = true;
    store("sound-offered", true);
    board.mat.append(el);
  };
}
