// Shows the screen that the address names, without loading the page again.

import "./taps.js";
import { catchBack, changeAddress, followHistory } from "./back.js";
import { button, fill, h } from "./dom.js";
import { boot, errorText, t } from "./i18n.js";
import { followReach, isReachable, probe } from "./reach.js";

/** @import { Screen } from "../types.js" */
/** @typedef {(root: HTMLElement, params: any) => Promise<Screen | void> | Screen | void} Mount */
/** @typedef {Record<string, () => Promise<{mount: Mount}> | {mount: Mount}>} Routes */

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();
/** @type {Routes} */
let routes = {};
/** @type {Screen | void} */
let screen;
let visits = 0;

/** @param {string} [text] */
export function setTitle(text) {
  // Some tabs draw a name's marks as boxes, so they stay only around a right-to-left script.
  const title = text?.replace(/\u2068([^\u0590-\u08ff]*?)\u2069/g, "$1");
  document.title = title ? `${title} · ${boot.site}` : boot.site;
}

/**
 * Adds css/NAME.css to the page, once.
 * @param {string} name
 */
export function loadStyles(name) {
  const loading =
    styles.get(name) ??
    new Promise((onload, reject) => {
      const onerror = () => {
        styles.delete(name);
        reject(new Error(`No styles called ${name}`));
      };
      const href = `${boot.assets}/css/${name}.css`;
      document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
    });
  styles.set(name, loading);
  return loading;
}

/** @param {string} path */
function match(path) {
  for (const [pattern, load] of Object.entries(routes)) {
    const found = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`).exec(path);
    if (found) return { load, params: { ...found.groups } };
  }
  return null;
}

/**
 * A page that says what went wrong and leads home.
 * @param {string} text
 * @param {boolean} [mayPass] Whether trying again could help.
 */
export function errorPage(text, mayPass = false) {
  return h(
    "main",
    { class: "page notice" },
    h("span", { class: "card back" }),
    h("h1", { tabindex: -1 }, text),
    mayPass && button(t("common.retry"), () => location.reload(), "primary"),
    h("a", { class: mayPass ? "btn" : "btn primary", href: "/" }, t("common.home")),
  );
}

/**
 * What takes the place of a screen that needs the server, until there is one.
 * @param {() => void} retry
 */
export function offlinePage(retry) {
  async function tryNow() {
    again.setAttribute("aria-busy", "true");
    const wasReachable = isReachable();
    if ((await probe()) && wasReachable && page.isConnected) retry();
    again.removeAttribute("aria-busy");
  }
  const again = button(t("common.retry"), tryNow);
  const page = errorPage(t("offline.needed"));
  page.querySelector("h1")?.after(h("p", { class: "muted" }, errorText("offline")));
  page.append(again);
  followReach(page, () => isReachable() && retry());
  return page;
}

/**
 * @param {any} error Why a screen could not be shown.
 * @param {boolean} mayReload
 */
async function failurePage(error, mayReload) {
  const reload = () => location.reload();
  if (error?.code === "offline") return offlinePage(show);
  // The page that is kept offline stands in for any that the server would have drawn.
  if (boot.kept && !match(location.pathname)) return offlinePage(reload);
  if (!error?.code) {
    const lack = await whyNotLoaded();
    // A browser does not try again for a script that once failed to come.
    if (lack === "offline") return offlinePage(reload);
    if (lack === "updated" && mayReload) return null;
    console.error(error);
  }
  return errorPage(errorText(error), ![400, 403, 404, 410].includes(error?.status));
}

/** Why code would not load: no server, or one that has moved on to another release. */
export async function whyNotLoaded() {
  if (!(await probe())) return "offline";
  const asked = fetch(`${boot.assets}/js/main.js`, { method: "HEAD", cache: "no-store" });
  return (await asked.catch(() => null))?.status === 404 ? "updated" : "unknown";
}

async function show() {
  const visit = ++visits;
  const route = match(location.pathname);
  // Each visit has a root of its own, so a slow screen cannot draw over its successor.
  const root = h("div", { class: "screen" });
  screen?.destroy?.();
  screen = undefined;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  try {
    if (!route) throw Object.assign(new Error(), { code: "not_found", status: 404 });
    const { mount } = await route.load();
    if (visit !== visits) return;
    setTitle();
    fill(app, root);
    scrollTo(0, 0);
    const mounted = await mount(root, route.params);
    if (visit === visits) screen = mounted;
    else mounted?.destroy?.();
  } catch (error) {
    const page = visit === visits && (await failurePage(error, visit > 1));
    if (visit !== visits) return;
    // Between two screens, so never in the middle of a deal.
    if (!page) return location.reload();
    fill(app, fill(root, page));
  }
  if (visit > 1 && document.activeElement === document.body) {
    root.tabIndex = -1;
    root.focus({ preventScroll: true });
  }
}

/**
 * @param {string} path
 * @param {{replace?: boolean, up?: boolean}} [options] `up` is for a screen's own way back.
 */
export async function navigate(path, { replace = false, up = false } = {}) {
  const url = new URL(path, location.href);
  const lang = new URLSearchParams(location.search).get("lang");
  if (lang) url.searchParams.set("lang", lang);
  await changeAddress(url, up ? "up" : replace ? "replace" : "on");
  return show();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.target || link.origin !== location.origin || !match(link.pathname)) return;
  event.preventDefault();
  navigate(link.href, { up: link.hasAttribute("data-back") });
}

/** @param {Routes} table Path patterns such as "/t/:code", each with a way to load its screen. */
export function startRouter(table) {
  routes = table;
  followHistory(show);
  document.addEventListener("click", followLink);
  document.addEventListener("click", catchBack);
  document.addEventListener("relabel", () => (screen?.relabel ? screen.relabel() : show()));
  show();
}
