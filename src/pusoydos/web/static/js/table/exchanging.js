// Tells of the exchange as it happens. The mat shows it only until the first play.

import { cardName, cardText } from "../board/cards.js";
import { gifts } from "../board/exchange.js";
import { announce, toast } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { speak } from "../core/speech.js";

export function createExchangeNotices() {
  let told = "";
  /** @param {import("../protocol.js").State} state */
  return (state) => {
    const { match, deal, exchange, tricks } = state;
    const now = `${match} ${deal} ${exchange?.returned} ${tricks.length > 0}`;
    if (!exchange || now === told) return;
    const sawIt = told.startsWith(`${match} ${deal} `);
    told = now;
    /** @param {(card: string) => string} name */
    const sentences = (name) =>
      gifts(state).flatMap(([gift, card]) =>
        card ? t("exchange.said", { gift, card: name(card) }) : [],
      );
    if (!tricks.length) {
      const latest = sentences(cardName).slice(sawIt ? -1 : 0);
      announce(latest.join(" "));
      speak(latest.join(" "));
    } else if (sawIt && tricks[0][0][0] !== state.seat) toast(sentences(cardText).join(" "));
  };
}
