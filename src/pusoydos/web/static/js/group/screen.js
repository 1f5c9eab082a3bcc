// The page at /g/CODE: who is here and where to sit, game night, and the season.

import { ApiError, api } from "../core/api.js";
import { renameAddress } from "../core/back.js";
import { announce, fill, h, iconButton } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { errorPage, setTitle } from "../core/router.js";
import { openLazily, pageHeader } from "../core/sheet.js";
import { followGroup, loadGroup } from "./feed.js";
import { askToJoin, askToSignIn } from "./joining.js";
import { createNight } from "./night.js";
import { createSeason } from "./season.js";
import { createTables } from "./tables.js";

/** @import { GroupInfo } from "../protocol.js" */

const ID = /^[0-9a-z]{16}$/;

/**
 * @param {HTMLElement} root
 * @param {GroupInfo} first
 * @param {string} address
 * @param {AbortSignal} signal
 */
function showGroup(root, first, address, signal) {
  const feed = followGroup(first.id, signal, draw);
  feed.group ??= first;
  const openMenu = () => openLazily(import("./menu.js"), (menu) => menu.openMenu(feed));
  const header = pageHeader("", "/", iconButton("menu", t("menu.title"), openMenu));
  const title = h("bdi");
  const banner = h("aside", { class: "reconnecting", hidden: true }, t("table.reconnecting"));
  const [tables, night, season] = [createTables(feed), createNight(feed), createSeason(feed)];
  const tonight = h("div", { class: "stack" }, tables.el, night.el);
  const halves = h("div", { class: "halves" }, tonight, season.el);
  const page = h("main", { class: "page group-page" }, header, halves);
  header.querySelector("h1")?.append(title);
  fill(root, page, banner);

  function draw() {
    const { group, ended, dropped } = feed;
    if (!group || !page.isConnected) return;
    if (ended) {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      setTitle();
      fill(root, errorPage(errorText(ended)));
      return announce(errorText(ended));
    }
    banner.hidden = !dropped;
    if (title.textContent !== group.name) {
      fill(title, group.name);
      setTitle(group.name);
    }
    // The address is the link to pass on, so it follows a link that has been replaced.
    if (location.pathname === address && address !== `/g/${group.code}`) {
      renameAddress(`/g/${group.code}`);
      address = location.pathname;
    }
    if (feed.night === undefined) return;
    const phase = feed.night?.phase;
    const top = phase === "playing" || (phase === "over" && feed.sawPlay) ? night.el : tables.el;
    if (tonight.firstChild !== top) tonight.prepend(top);
    tables.update(group);
    night.update();
    season.update(group);
  }

  draw();
}

/**
 * @param {HTMLElement} root
 * @param {{code: string}} params
 */
export async function mount(root, { code }) {
  const leaving = new AbortController();
  const [address, path] = [location.pathname, `/api/groups/${code}`];
  // A calendar's link has the group's id, which lets nobody join.
  const forMembers = ID.test(code);
  const looking = api("GET", path).catch((error) => {
    const outside = error.code === "not_member" || (forMembers && error.code === "no_such_group");
    if (error instanceof ApiError && outside) return error;
    throw error;
  });
  // A refusal is put into words from the group's own messages, so they must have arrived.
  await Promise.allSettled([looking, loadGroup()]);
  const [found] = await Promise.all([looking, loadGroup()]);
  /** @param {GroupInfo} group */
  const enter = (group) => showGroup(root, group, address, leaving.signal);
  if (!(found instanceof ApiError)) enter(found);
  else if (forMembers) askToSignIn(root);
  else await askToJoin(root, path, found.about ?? "", enter);
  return { destroy: () => leaving.abort() };
}
