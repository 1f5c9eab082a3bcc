// Preset reactions: choosing one, and showing everyone's.

import { seatName } from "../board/cards.js";
import { sideOf } from "../board/seats.js";
import { announce, button, h, iconButton } from "../core/dom.js";
import { isolate, t } from "../core/i18n.js";
import { settings } from "../core/settings.js";
import { openSheet } from "../core/sheet.js";

const REACTIONS = /** @type {const} */ (["galing", "sayang", "isa_pa", "salamat", "naku", "tara"]);
const SHOWN_MS = 3000;

/**
 * @param {import("./session.js").Session} session
 * @param {import("./extras.js").Parts} parts
 */
export function createReactions(session, { el, board }) {
  /** @returns {Map<any, string>} Each reaction's words. */
  function offered() {
    const all = new Map();
    for (const reaction of REACTIONS) all.set(reaction, t(`reaction.${reaction}`));
    for (const [at, text] of session.groupReactions.entries())
      all.set(`group_${at + 1}`, isolate(text));
    return all;
  }

  function choose() {
    const options = [...offered()].map(([reaction, text]) =>
      button(text, () => {
        sheet.close();
        session.send({ type: "react", reaction });
      }),
    );
    const sheet = openSheet(t("table.react"), h("div", { class: "reactions" }, options));
  }

  const opener = () => iconButton("smile", t("table.react"), choose);
  const onMat = h("div", { class: "corner end" }, opener());
  const onResults = h("div", { class: "results-react" }, opener());
  board.mat.append(onMat);
  el.querySelector(".results")?.append(onResults);

  /**
   * @param {number | null} seat Null for an onlooker, who has a name.
   * @param {string} [text]
   */
  function say(seat, text, name = "") {
    const { state } = session;
    if (!state || !text) return;
    if (settings.muteReactions && (seat === null || seat !== state.seat)) return;
    const who = seat === null ? name : seatName(state.seats[seat]);
    const said = t("spoken.reaction", { name: who, reaction: text });
    const over = el.classList.contains("over");
    const place = seat === null ? "onlooker" : sideOf(state, seat);
    const side = over ? "results" : place;
    const props = { class: "bubble", "data-side": side, "aria-hidden": true };
    const bubble = h("p", props, over || seat === null ? said : text);
    el.querySelector(`.bubble[data-side="${side}"]`)?.remove();
    (over ? el.querySelector(".results") : board.mat)?.append(bubble);
    setTimeout(() => bubble.remove(), SHOWN_MS);
    announce(said);
  }

  return {
    /** @param {import("../protocol.js").State} state */
    update({ table }) {
      onMat.hidden = onResults.hidden = ["practice", "daily"].includes(table.kind);
    },

    /** @param {import("../protocol.js").Reacted} message */
    show: ({ seat, reaction, name }) => say(seat, offered().get(reaction), name),
    say,
  };
}
