// What sort of match a past one was. To the server, one on the ladder is practice like any other.

import { t } from "../core/i18n.js";
import { RUNGS } from "../device/frame.js";

/** @import { MatchInfo } from "../protocol.js" */

/** @param {MatchInfo} match */
export function characterIn({ seats }) {
  return seats.find(({ bot }) => RUNGS.includes(bot ?? ""));
}

/** @param {MatchInfo} match */
export function kindOf(match) {
  const character = characterIn(match);
  return character ? t("home.ladder_match", { name: character.name }) : t(`kind.${match.kind}`);
}
