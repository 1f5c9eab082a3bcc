// The host's notice: it can be put away, and it follows the server while a page stays open.

import { request } from "./api.js";
import { announce, fill, h, iconButton } from "./dom.js";
import { language, t } from "./i18n.js";
import { poll } from "./poll.js";
import { store, stored } from "./settings.js";

const LOOK_MS = 120000;

export function followNotice() {
  const el = /** @type {HTMLElement} */ (document.getElementById("host-notice"));
  /** @type {Record<string, string>} By language. */
  let notice = JSON.parse(el.dataset.notice ?? "{}");

  function putAway() {
    store("notice-read", notice.en);
    el.hidden = true;
  }

  function draw() {
    const text = notice[language()] ?? notice.en;
    const wasShown = !el.hidden && el.textContent === text;
    el.hidden = !text || stored("notice-read", "") === notice.en;
    // The same words may be put up again another day.
    if (!text && stored("notice-read", "")) store("notice-read", "");
    if (el.hidden) return;
    el.ariaLabel = t("notice.title");
    fill(el, h("p", { dir: "auto" }, text), iconButton("close", t("common.close"), putAway));
    if (!wasShown) announce(text);
  }

  document.addEventListener("relabel", draw);
  draw();
  poll(async () => {
    const now = (await request("GET", "/api/site").catch(() => ({ notice }))).notice;
    if (JSON.stringify(now) !== JSON.stringify(notice)) {
      notice = now;
      draw();
    }
    return LOOK_MS;
  });
}
