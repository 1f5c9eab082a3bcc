// Dialogs, which rise from the bottom of a phone, and the heading that they share with pages.

import { catchBack } from "./back.js";
import { backs, button, followDialogs, h, icon, iconButton, toast } from "./dom.js";
import { errorText, t } from "./i18n.js";
import { whyNotLoaded } from "./router.js";
import { SETTLE_MS } from "./taps.js";

/** @import { Child } from "../types.js" */

/**
 * Opens a modal dialog, which leaves the page once it is closed.
 * @param {string} title
 * @param {Child[]} children
 */
export function openSheet(title, ...children) {
  const close = iconButton("close", t("common.close"), () => sheet.close());
  const body = h("div", { class: "sheet-body" }, ...children);
  const heading = h("div", { class: "sheet-head" }, h("h2", null, title), close);
  const sheet = h("dialog", { class: "sheet", "aria-label": title }, heading, body);
  // Long text with nothing to focus could not be scrolled from a keyboard.
  if (!body.querySelector("a, button, input, select")) body.tabIndex = 0;
  // The second tap of a double tap must not close what the first one opened.
  const settling = sheet.animate(null, SETTLE_MS);
  let pressedOutside = false;
  sheet.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === sheet && settling.playState === "finished";
  });
  sheet.addEventListener("click", (event) => {
    if (pressedOutside && event.target === sheet) sheet.close();
  });
  sheet.addEventListener("close", () => {
    sheet.remove();
    followDialogs();
  });
  document.body.append(sheet);
  sheet.showModal();
  catchBack();
  followDialogs();
  return sheet;
}

let opening = false;

/**
 * Opens a sheet whose code may still be on its way, once however often the player taps.
 * @template Module
 * @param {Promise<Module>} module
 * @param {(module: Module) => unknown} open
 */
export async function openLazily(module, open) {
  if (opening) return;
  opening = true;
  try {
    await open(await module);
  } catch (error) {
    whyNotLoaded().then((lack) => {
      if (lack === "unknown") console.error(error);
      toast(errorText(lack));
    });
  } finally {
    opening = false;
  }
}

/**
 * Whether the player agreed.
 * @param {string} question
 * @param {string} yes
 * @param {Child} [detail]
 * @returns {Promise<boolean>}
 */
export function confirmSheet(question, yes, detail) {
  const cancel = button(t("common.cancel"), () => sheet.close());
  const agree = button(yes, () => sheet.close("yes"), "primary");
  const buttons = h("div", { class: "row even" }, cancel, agree);
  const sheet = openSheet(question, detail && h("p", { class: "muted" }, detail), buttons);
  cancel.focus();
  return new Promise((resolve) => {
    sheet.addEventListener("close", () => resolve(sheet.returnValue === "yes"));
  });
}

/**
 * A page's title, with a way back.
 * @param {string} title
 * @param {string} [backHref]
 * @param {Child[]} extras
 */
export function pageHeader(title, backHref = "/", ...extras) {
  const back = { class: "btn icon", href: backHref, "aria-label": t("common.back") };
  return h(
    "header",
    { class: "page-head" },
    backs(h("a", back, icon("back"))),
    h("h1", null, title),
    ...extras,
  );
}
