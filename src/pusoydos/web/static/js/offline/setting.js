// The switch in Settings that keeps the site on this device, with its size and how far it has got.

import { request } from "../core/api.js";
import { fill, h, toggle } from "../core/dom.js";
import { language, loadMessages, number, t } from "../core/i18n.js";
import { canKeep, choose, isWanted, keep, progress } from "./keeper.js";

/** @param {HTMLElement} place It stays empty in a browser that cannot keep the site. */
export async function showOfflineSetting(place) {
  const [isPossible] = await Promise.all([canKeep(), loadMessages("offline")]);
  if (!isPossible) return;
  const note = h("small", { class: "muted", role: "status" });
  let size = "";

  function draw() {
    if (!place.isConnected) return document.removeEventListener("keeping", draw);
    fill(note, progress() === "off" ? size : t(`offline.progress.${progress()}`));
  }

  /** @param {boolean} wanted */
  const change = (wanted) => choose(wanted).catch(console.warn);
  fill(place, toggle([t("offline.keep"), h("br"), note], isWanted(), change));
  document.addEventListener("keeping", draw);
  if (progress() !== "saving") keep().catch(console.warn);
  draw();
  const { bytes } = await request("GET", `/offline.json?lang=${language()}`).catch(() => ({}));
  if (bytes) size = t("offline.size", { kilobytes: number(Math.ceil(bytes / 10000) * 10) });
  draw();
}
