// Has the service worker keep the site on this device, if the player is willing.

import { toast } from "../core/dom.js";
import { boot, language, loadMessages, t } from "../core/i18n.js";
import { isReachable } from "../core/reach.js";
import { store, stored } from "../core/settings.js";

/** @typedef {"off" | "saving" | "ready" | "failed"} Progress */

// What loads just after a table goes first.
const AFTER_TABLE_MS = 2000;

const root = document.documentElement;
const workers = navigator.serviceWorker;
/** Only the latest attempt is reported. */
let attempts = 0;

/** @returns {"" | "offered" | "wanted" | "kept" | "declined"} */
const choice = () => stored("offline", /** @type {""} */ (""));

export const isWanted = () => ["wanted", "kept"].includes(choice());
export const progress = () => /** @type {Progress} */ (root.dataset.offline ?? "off");

/** Plain HTTP has no service worker, and without the kernel there would be nothing to play. */
export async function canKeep() {
  return Boolean(workers) && (await import("../device/engine.js")).canRunKernel();
}

/** @param {Progress} now */
function report(now) {
  root.dataset.offline = now;
  document.dispatchEvent(new Event("keeping"));
}

/** @param {ServiceWorkerRegistration} registration */
async function activeWorker({ active, waiting, installing }) {
  const worker = active ?? waiting ?? installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return worker?.state === "activated" ? worker : null;
}

/** Whether all of it is now here. */
async function fill() {
  // The player's own, which a link's `?lang=` does not change.
  const chosen = stored("language", language());
  await (await caches.open("choices")).put("/language", new Response(chosen));
  const registration =
    (await workers.getRegistration()) ?? (await workers.register("/service-worker.js"));
  if (!registration.active && !registration.installing) await registration.update();
  const worker = await activeWorker(registration);
  if (!worker) return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(boot.assets, [port2]);
  const { data } = await new Promise((heard) => {
    port1.onmessage = heard;
  });
  if (!data.isCurrent) registration.update().catch(() => {});
  return data.isWhole;
}

/** Does nothing unless the player wants the site kept. */
export async function keep() {
  if (!isWanted()) return;
  const attempt = ++attempts;
  if (progress() !== "ready") report("saving");
  const isWhole = await fill().catch(() => false);
  // If the player said no meanwhile, this has put back what was dropped.
  if (!isWanted()) return dropSite();
  if (attempt !== attempts) return;
  report(isWhole ? "ready" : "failed");
  if (!isWhole) return;
  // Firefox would put the question to the player, in the middle of a deal.
  if (!navigator.userAgent.includes("Firefox/")) navigator.storage?.persist?.().catch(() => {});
  if (choice() === "kept") return;
  store("offline", "kept");
  await loadMessages("offline");
  toast(t("offline.ready"));
}

/** Call when a table is playable. */
export async function keepAfterTable() {
  await new Promise((resolve) => setTimeout(resolve, AFTER_TABLE_MS));
  if (progress() === "saving" || progress() === "ready" || !(await canKeep())) return;
  if (choice()) return keep();
  const { connection } = /** @type {{connection?: {saveData: boolean}}} */ (navigator);
  store("offline", connection?.saveData ? "offered" : "wanted");
  if (isWanted()) return keep();
  await loadMessages("offline");
  toast(t("offline.offer"));
}

/** Takes the site off this device. */
export async function dropSite() {
  attempts++;
  report("off");
  if (!workers) return;
  await (await workers.getRegistration())?.unregister();
  await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
}

/** @param {boolean} wanted */
export function choose(wanted) {
  store("offline", wanted ? "wanted" : "declined");
  return wanted ? keep() : dropSite();
}

document.addEventListener("relabel", keep);
document.addEventListener("reach", () => isReachable() && progress() === "failed" && keep());
workers?.addEventListener("controllerchange", keep);
