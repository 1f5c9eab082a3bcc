// The page at /t/CODE: one connection, and the view that the table's phase calls for.

import { announce, fill, h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { isReachable } from "../core/reach.js";
import { errorPage, navigate, offlinePage, setTitle } from "../core/router.js";
import { settings } from "../core/settings.js";
import { openLazily } from "../core/sheet.js";
import { createCountdown } from "./countdown.js";
import { hasCompany, joinTable } from "./session.js";

/** @import { Reacted, State } from "../protocol.js" */
/** @import { Screen } from "../types.js" */

/**
 * @typedef {object} View
 * @property {HTMLElement} el
 * @property {(state: State) => void} update
 * @property {() => void} [tick] Called a few times a second, for clocks.
 * @property {(reaction: Reacted) => void} [react]
 * @property {() => void} [destroy]
 */

const TICK_MS = 250;
/** A table on this device has a longer code than any on a server. */
const ON_DEVICE = /^[a-z0-9]{16}$/;
const MAY_PASS = ["offline", "other_tab", "newer_match", "unknown"];

/** @param {State} state */
function viewFor({ phase, table, seat }) {
  if (phase !== "waiting") return `game ${seat}`;
  if (table.kind === "night") return "arriving";
  return table.kind === "quick" ? "countdown" : "waiting";
}

/**
 * @param {HTMLElement} root
 * @param {{code: string}} params
 * @returns {Promise<Screen>}
 */
export async function mount(root, { code }) {
  const heading = h("h1", { class: "muted" }, t("table.connecting"));
  const loading = h("main", { class: "page notice" }, h("span", { class: "card back" }), heading);
  const banner = h("aside", { class: "reconnecting", hidden: true });
  /** @type {View} */
  let view = { el: loading, update() {} };
  let wanted = "";
  let builds = 0;
  /** @type {State | null} */
  let told = null;
  const address = location.pathname;
  fill(root, loading, banner);
  // Starting the speaker takes several frames, which the dealing cannot spare.
  if (settings.sound) import("./sounds.js").catch(console.warn);

  const transport = ON_DEVICE.test(code) ? await import("../transport/device.js") : undefined;
  await transport?.load();
  /** @param {Reacted} reaction */
  const onreaction = (reaction) => view.react?.(reaction);
  const session = joinTable(code, { onchange: render, onreaction, onend }, transport);
  const ticker = setInterval(() => view.tick?.(), TICK_MS);
  const openMenu = () => openLazily(import("./menu.js"), (menu) => menu.openMenu(session));

  /** @param {string} error */
  function onend(error) {
    const movedOn = error === "table_closed" && session.state?.table.kind === "night";
    if (error === "table_closed" && !session.state) {
      import("../group/listing.js").then((groups) => groups.rejoinNights()).catch(console.warn);
    }
    if (!movedOn) fail(errorText(error), MAY_PASS.includes(error));
    else if (location.pathname === address) navigate(session.home(), { up: true });
  }

  /** @param {string} name */
  async function build(name) {
    if (name === "countdown") return createCountdown(session);
    if (name === "arriving") return (await import("../group/arriving.js")).createArriving(session);
    // The page preloads the game, but on a slow network the socket need not wait for it.
    if (name !== "waiting") return (await import("./game.js")).createGame(session, openMenu);
    return (await import("../waiting/screen.js")).createWaiting(session, openMenu);
  }

  /** @param {string} name */
  async function switchTo(name) {
    const mine = ++builds;
    wanted = name;
    view.destroy?.();
    view = { el: view.el, update() {} };
    /** @type {View} */
    const next = await build(name);
    if (mine !== builds) return next.destroy?.();
    view.el.replaceWith(next.el);
    view = next;
    setTitle();
    render();
  }

  /** @param {State} state */
  function tellNews(state) {
    const before = told ?? state;
    told = state;
    if (!hasCompany(before) && !hasCompany(state)) return;
    import("./news.js").then((news) => news.tellNews(before, state)).catch(console.warn);
  }

  function sayCutOff() {
    banner.hidden = true;
    if (view.el !== loading) return;
    // The socket keeps trying by itself.
    view = { el: offlinePage(() => {}), update() {} };
    loading.replaceWith(view.el);
    announce(t("offline.needed"));
  }

  function render() {
    const { state, dropped } = session;
    if (!state && dropped && !isReachable()) return sayCutOff();
    if (dropped && banner.hidden) announce(t("table.reconnecting"));
    fill(banner, t("table.reconnecting")).hidden = !dropped;
    if (!state) return;
    if (viewFor(state) !== wanted) {
      switchTo(viewFor(state)).catch((error) => {
        console.error(error);
        fail(errorText("offline"), true);
      });
    }
    tellNews(state);
    view.update(state);
    view.tick?.();
  }

  function destroy() {
    builds++;
    clearInterval(ticker);
    session.close();
    view.destroy?.();
  }

  /**
   * @param {string} text
   * @param {boolean} [mayPass]
   */
  function fail(text, mayPass) {
    destroy();
    session.state = null;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    setTitle();
    fill(root, errorPage(text, mayPass));
    announce(text);
  }

  return {
    destroy,
    relabel() {
      wanted = "";
      render();
    },
  };
}
