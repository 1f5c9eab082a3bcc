// What the profile and the pages that sign a device in have in common.

import { ApiError, request } from "../core/api.js";
import { button, fill, h, icon } from "../core/dom.js";
import { errorText, loadMessages, number, t } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";
import { loadHistory } from "../history/summary.js";

/** @import { DeviceInfo, GuestInfo } from "../protocol.js" */
/** @import { Child } from "../types.js" */

export function loadProfile() {
  return Promise.all([loadHistory(), loadMessages("profile"), loadStyles("profile")]);
}

/**
 * Whether a request failed because this browser has stopped being the guest that it named.
 * @param {unknown} error
 */
export function isSignedOut(error) {
  return error instanceof ApiError && ["unauthorized", "other_guest"].includes(error.code);
}

/**
 * Whoever this browser holds now. Unlike `me`, it makes no guest where there is none.
 * @returns {Promise<GuestInfo | null>}
 */
export function presentGuest() {
  return request("GET", "/api/me").catch((error) => {
    if (!isSignedOut(error)) throw error;
    return null;
  });
}

/**
 * @param {{name: string, chips: number}} guest
 * @param {Child} [caption]
 */
export function nameplate({ name, chips }, caption) {
  return h(
    "div",
    { class: "nameplate" },
    caption && h("small", null, caption),
    h("bdi", null, name),
    h("span", null, icon("chip"), t("home.chips", { count: chips, chips: number(chips) })),
  );
}

/** @param {DeviceInfo} device */
export function deviceName({ browser, system }) {
  if (browser && system) return t("devices.named", { browser, system });
  return browser || system || t("devices.unknown");
}

/**
 * A button that runs its job once at a time, below a place for its failure.
 * @param {string} label
 * @param {() => Promise<unknown>} job
 * @param {string} [style]
 */
export function action(label, job, style = "primary") {
  const problem = h("p", { class: "problem", role: "alert" });
  const control = button(label, run, style);
  async function run() {
    if (control.getAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    fill(problem);
    await job().catch((error) => fill(problem, errorText(error)));
    control.removeAttribute("aria-busy");
  }
  return [problem, control];
}

/**
 * Looks now and then while the page is in view, and as it comes back into view. A look that fails
 * is left to the next.
 * @param {() => Promise<unknown>} look
 * @param {number} ms
 * @returns {() => void} Stops looking.
 */
export function keepLooking(look, ms) {
  const lookIfSeen = () => document.hidden || look().catch(() => {});
  const timer = setInterval(lookIfSeen, ms);
  document.addEventListener("visibilitychange", lookIfSeen);
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", lookIfSeen);
  };
}

/**
 * Takes the place of a page about a guest whom this browser has lost.
 * @param {HTMLElement} root
 * @param {string} heading
 * @param {string} detail
 */
export function showSignedOut(root, heading, detail) {
  for (const dialog of root.isConnected ? document.querySelectorAll("dialog") : []) dialog.close();
  const title = h("h1", { tabindex: -1 }, heading);
  const page = h(
    "main",
    { class: "page notice" },
    h("span", { class: "card back" }),
    title,
    h("p", { class: "muted" }, detail),
    h("a", { class: "btn primary", href: "/sign-in" }, t("sign_in.title")),
    h("a", { class: "btn", href: "/" }, t("common.home")),
  );
  fill(root, page);
  title.focus();
}
