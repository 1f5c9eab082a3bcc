// /profile: how a guest is getting on, their devices and recovery phrase, and deleting it all.

import { face } from "../board/faces.js";
import { loadCoach } from "../coach/asking.js";
import { forgetSolved } from "../coach/solved.js";
import { api, me, request } from "../core/api.js";
import { fill, h, icon, iconButton, toast } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { navigate, setTitle } from "../core/router.js";
import { forgetStored } from "../core/settings.js";
import { confirmSheet, openLazily, pageHeader } from "../core/sheet.js";
import { forgetChoices } from "../core/travelling.js";
import { forgetAll } from "../device/kept.js";
import { forgetRefusals } from "../device/sync.js";
import { figures } from "../history/figures.js";
import { loadLadder } from "../ladder/challenge.js";
import { ladderPanel } from "../ladder/panel.js";
import { adoptWins } from "../ladder/progress.js";
import { dropSite } from "../offline/keeper.js";
import { redrawer } from "../waiting/redraw.js";
import { devicesPanel } from "./devices.js";
import { habitsPanel } from "./habits.js";
import {
  action,
  isSignedOut,
  keepLooking,
  loadProfile,
  nameplate,
  showSignedOut,
} from "./parts.js";
import { phrasePanel } from "./phrase.js";
import { ratingPanel } from "./rating.js";
import { tallies } from "./tallies.js";

/** @import { DeviceList, GuestInfo } from "../protocol.js" */

/**
 * @typedef {object} Profile
 * @property {GuestInfo} guest
 * @property {DeviceList} signIns
 * @property {(method: string, path: string) => Promise<any>} ask Acts for this guest and no other.
 * @property {() => Promise<void>} refresh
 * @property {(question: string, yes: string, detail: () => string) => Promise<boolean>} confirm
 *   Its detail is worded again at each refresh.
 * @property {(notice: string) => Promise<void>} leave Goes home, as nobody.
 */

const LOOK_EVERY_MS = 10000;

/** @param {Profile} profile */
async function deleteGuest(profile) {
  const detail = () =>
    t("profile.delete.detail", { name: profile.guest.name, chips: number(profile.guest.chips) });
  const question = t("profile.delete.question");
  if (!(await profile.confirm(question, t("profile.delete.yes"), detail))) return;
  await profile.ask("DELETE", "/api/me");
  forgetStored();
  await dropSite().catch(console.warn);
  await profile.leave(t("profile.delete.done"));
}

/** @param {Profile} profile */
function dataPanel(profile) {
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("profile.data")),
    h("p", { class: "muted" }, t("profile.data.text")),
    h("a", { class: "btn", href: "/sign-in" }, t("sign_in.title")),
    action(t("profile.delete"), () => deleteGuest(profile), "danger"),
  );
}

/** @param {HTMLElement} root */
export async function mount(root) {
  const [guest, stats, rating, progress, signIns] = await Promise.all([
    me(),
    api("GET", "/api/me/stats"),
    api("GET", "/api/me/rating"),
    api("GET", "/api/me/progress"),
    api("GET", "/api/me/devices"),
    loadProfile(),
    loadCoach(),
    loadLadder(),
  ]);
  adoptWins(guest.id, progress.ladder);
  const who = h("section", { class: "panel row" });
  const devices = h("section", { class: "panel stack", tabindex: -1 });
  const phrase = h("section", { class: "panel stack" });
  const [drawWho, drawDevices, drawPhrase] = [who, devices, phrase].map(redrawer);
  let drawQuestion = () => {};

  /** @type {Profile} */
  const profile = {
    guest,
    signIns,
    ask: (method, path) =>
      request(method, path, undefined, guest.id).catch((error) => {
        if (isSignedOut(error)) {
          stop();
          const heading = t("profile.signed_out", { name: profile.guest.name });
          showSignedOut(root, heading, t("profile.unchanged"));
        }
        throw error;
      }),
    async refresh() {
      const asked = [profile.ask("GET", "/api/me"), profile.ask("GET", "/api/me/devices")];
      [profile.guest, profile.signIns] = await Promise.all(asked);
      draw();
    },
    async confirm(question, yes, detail) {
      const words = h("span");
      drawQuestion = () => fill(words, detail());
      await profile.refresh();
      return confirmSheet(question, yes, words);
    },
    async leave(notice) {
      stop();
      forgetChoices();
      forgetAll();
      forgetRefusals();
      forgetSolved();
      await navigate("/", { replace: true });
      toast(notice);
    },
  };

  function rename() {
    openLazily(import("../home/sheets.js"), ({ openRename }) =>
      openRename(profile.guest, (changed) => {
        profile.guest = changed;
        draw();
      }),
    );
  }

  function draw() {
    const { guest, signIns } = profile;
    drawWho(guest, () => [
      face(guest.face),
      nameplate(guest),
      iconButton("edit", t("name.title"), rename),
    ]);
    drawDevices(signIns.devices, () => devicesPanel(profile, devices));
    drawPhrase(signIns.phrase_made_at, () => phrasePanel(profile));
    drawQuestion();
  }

  const past = h("a", { href: "/history" }, t("profile.history"), icon("next"));
  const skill = [tallies(progress), ratingPanel(rating), ladderPanel(), habitsPanel(progress)];
  const record = [figures(stats), h("p", { class: "panel links" }, past)];
  const columns = h(
    "div",
    { class: "halves" },
    h("div", { class: "stack" }, who, skill),
    h("div", { class: "stack" }, record, devices, phrase, dataPanel(profile)),
  );
  draw();
  setTitle(t("profile.title"));
  fill(root, h("main", { class: "page past profile" }, pageHeader(t("profile.title")), columns));
  const stop = keepLooking(profile.refresh, LOOK_EVERY_MS);
  return { destroy: stop };
}
