// Starting a group, and what its link shows to someone who is not yet a member.

import { api, me } from "../core/api.js";
import { button, fill, h, icon, toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { errorPage, navigate, setTitle } from "../core/router.js";
import { openLazily, openSheet } from "../core/sheet.js";
import { textForm } from "../core/text-form.js";
import { loadGroup } from "./feed.js";

/** @import { GroupInfo, GuestInfo } from "../protocol.js" */

const LONGEST_NAME = 40;

/**
 * @param {string} value
 * @param {string} action
 * @param {(name: string) => Promise<void>} submit
 */
export function nameForm(value, action, submit) {
  const typing = { value, maxlength: LONGEST_NAME, placeholder: t("group.name_example") };
  return textForm(t("group.name"), typing, action, (name) =>
    submit(name).catch((error) => {
      throw error.code === "bad_name" ? { code: "bad_group_name" } : error;
    }),
  );
}

export async function openFounding() {
  await loadGroup();
  const form = nameForm("", t("group.create"), async (name) => {
    const { code } = await api("POST", "/api/groups", { name });
    await navigate(`/g/${code}`);
  });
  openSheet(t("home.start_group"), h("p", { class: "muted" }, t("group.about")), form);
  form.querySelector("input")?.focus();
}

function signInLink() {
  return h("a", { class: "btn quiet", href: "/sign-in" }, t("group.sign_in"));
}

/** @param {HTMLElement} root */
export function askToSignIn(root) {
  const page = errorPage(t("group.for_members"));
  page.append(signInLink());
  fill(root, page);
}

/**
 * @param {HTMLElement} root
 * @param {string} path The group's own, under /api.
 * @param {string} name
 * @param {(group: GroupInfo) => void} onjoin
 */
export async function askToJoin(root, path, name, onjoin) {
  const who = h("div");
  const join = button(t("group.join"), accept, "primary play-now");

  /** @param {GuestInfo} guest */
  function showName(guest) {
    const rename = () =>
      openLazily(import("../home/sheets.js"), (sheets) => sheets.openRename(guest, showName));
    fill(who, button([t("group.join_as", { name: guest.name }), icon("edit")], rename, "quiet"));
  }

  async function accept() {
    if (join.ariaBusy) return;
    join.ariaBusy = "true";
    await api("POST", `${path}/members`, {}).then(onjoin, (error) => toast(errorText(error)));
    join.ariaBusy = null;
  }

  showName(await me());
  setTitle(name);
  const welcome = h(
    "div",
    { class: "welcome banig" },
    icon("friends"),
    h("p", null, t("group.invited")),
    h("h1", null, h("bdi", null, name)),
  );
  const choices = h(
    "div",
    { class: "page" },
    h("p", { class: "muted" }, t("group.join_about")),
    join,
    who,
    signInLink(),
    h("a", { class: "btn quiet", href: "/" }, t("common.home")),
  );
  fill(root, h("main", { class: "joining" }, welcome, h("div", { class: "weave" }), choices));
}
