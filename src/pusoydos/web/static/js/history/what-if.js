// Leaving a replay at the moment on show: for the analysis board, or to play on against bots.

import { seatName } from "../board/cards.js";
import { isExchanging } from "../board/exchange.js";
import { api } from "../core/api.js";
import { button, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { openLazily, openSheet } from "../core/sheet.js";

/** @param {import("./replayer.js").Replayer} replayer */
export function openWhatIf(replayer) {
  const { deal, index } = replayer;
  const { match } = deal;
  const moment = replayer.moments[index];
  if (!moment.next) {
    return openSheet(t("what_if.title"), h("p", null, t("what_if.over")));
  }
  const [turn] = moment.next;
  const own = match.seat !== null && moment.hands[match.seat].length ? match.seat : turn;
  /** @param {number} seat */
  const whose = (seat) => (seat === match.seat ? "own" : "theirs");
  /** @param {number} seat */
  const named = (seat) => ({ name: seatName(match.seats[seat]) });

  function analyse() {
    const path = `/api/matches/${match.id}/deals/${deal.number}/positions/${index}`;
    const table = new URLSearchParams(location.search).get("from") === "table" ? "?from=table" : "";
    const from = `/m/${match.id}/${deal.number}${table}#${index}`;
    openLazily(
      Promise.all([import("../analysis/position.js"), api("GET", path)]),
      ([{ addressOf }, position]) => sheet.open && navigate(addressOf(position, from)),
    );
  }

  function playOn() {
    openLazily(import("../coach/play-on.js"), ({ openPlayOn }) => {
      if (!sheet.open) return;
      sheet.close();
      openPlayOn(replayer, own);
    });
  }

  const sheet = openSheet(
    t("what_if.title"),
    !isExchanging(moment) && button(t(`what_if.analyse.${whose(turn)}`, named(turn)), analyse),
    button(t(`what_if.play.${whose(own)}`, named(own)), playOn),
  );
}
