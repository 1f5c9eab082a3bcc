// The host's notice: it can be put away, and it follows the server while a page stays open.

import { request } from "./api.js";
import { announce, fill, h, iconButton } from "./dom.js";
import { language, t } from "./i18n.js";
import { poll } from "./poll.js";
import { followReach, isReachable } from "./reach.js";
import { store, stored } from "./settings.js";

const LOOK_MS = 120000;

export function followNotice() {
  const el = /** @type {HTMLElement} */ (document.getElementById("host-notice"));
  /** @type {Record<string, string>} By language. */
  let notice = JSON.parse(el.dataset.notice ?? "{}");
  /** @type {number | null} */
  let postedAt = Number(el.dataset.at) || null;

  function putAway() {
    store("notice-read", postedAt);
    el.hidden = true;
  }

  function draw() {
    const text = notice[language()] ?? notice.en;
    const wasShown = !el.hidden && el.textContent === text;
    el.hidden = !text || stored("notice-read", 0) === postedAt;
    if (el.hidden) return;
    el.ariaLabel = t("notice.title");
    fill(el, h("p", { dir: "auto" }, text), iconButton("close", t("common.close"), putAway));
    if (!wasShown) announce(text);
  }

  document.addEventListener("relabel", draw);
  draw();

  async function look() {
    const site = await request("GET", "/api/site").catch(() => null);
    if (site && site.notice_at !== postedAt) {
      ({ notice, notice_at: postedAt } = site);
      draw();
    }
    return LOOK_MS;
  }

  poll(look);
  followReach(el, () => isReachable() && look());
}
