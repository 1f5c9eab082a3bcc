// The home page with no connection: it says so, leads with Practice, and marks what must wait.

import { fill, h, icon } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isReachable } from "../core/reach.js";
import { stored } from "../core/settings.js";

const SERVER_PAGES =
  "a:is([href='/daily'], [href='/analyse'], [href='/history'], [href='/profile'])";

/**
 * @param {HTMLElement} root
 * @param {Record<"noSignal" | "guest" | "playNow" | "practice" | "friends", HTMLElement>} parts
 */
export function showReach(root, { noSignal, guest, playNow, practice, friends }) {
  const cutOff = !isReachable();
  const isKept = navigator.serviceWorker?.controller && stored("offline", null) === "kept";
  fill(noSignal, cutOff && [icon("offline"), isKept ? t("offline.home_kept") : t("offline.home")]);
  root.classList.toggle("cut-off", cutOff);
  playNow.classList.toggle("primary", !cutOff);
  practice.classList.toggle("primary", cutOff && Boolean(isKept));
  for (const mark of root.querySelectorAll(".needs-server")) mark.remove();
  if (!cutOff) return;
  if (!guest.firstChild) {
    fill(guest, h("a", { class: "btn quiet", href: "/profile" }, t("home.profile")));
  }
  for (const el of [playNow, friends, ...root.querySelectorAll(SERVER_PAGES)]) {
    const words = h("span", { class: "sr-only" }, t("offline.needed"));
    el.append(h("span", { class: "needs-server" }, icon("offline"), words));
  }
}
