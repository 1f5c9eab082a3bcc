// Saying so when Medium moves for a stronger bot.

import { request } from "../core/api.js";
import { toast } from "../core/dom.js";
import { loadMessages, t } from "../core/i18n.js";

export async function mentionStandIns() {
  const [{ coach }] = await Promise.all([request("GET", "/api/site"), loadMessages("coach")]);
  if (coach !== "ready") toast(t(`coach.stand_in.${coach}`));
}
