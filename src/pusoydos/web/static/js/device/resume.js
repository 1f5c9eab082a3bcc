// The home page's way back to the match that this device was last playing.

import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { RUNGS } from "./frame.js";
import { keptAt, tableToResume } from "./kept.js";

/** @param {HTMLElement} el Kept true for as long as it is on the page. */
export function offerResume(el) {
  function draw() {
    if (!el.isConnected) return removeEventListener("storage", draw);
    const code = tableToResume();
    const kept = code && keptAt(code);
    el.hidden = !kept;
    if (!kept || typeof kept === "string") return;
    const about = RUNGS.includes(kept.bots)
      ? `${kept.names[1]} · ${t("seat.bot")}`
      : `${t("kind.practice")} · ${t(`level.${kept.bots}`)}`;
    const props = { class: "btn resume", href: `/t/${code}` };
    if (el.firstElementChild?.getAttribute("href") === props.href) return;
    fill(el, h("a", props, t("home.resume"), h("small", null, about)));
  }
  addEventListener("storage", draw);
  draw();
}
