// The home page: three ways to a table, and the guest's own things below them.

import { card, face, suitOrder } from "../board/cards.js";
import { arrivingGuest, me } from "../core/api.js";
import { button, fill, h, icon, iconButton, toast } from "../core/dom.js";
import { boot, errorText, language, number, setLanguage, t } from "../core/i18n.js";
import { followReach, isReachable } from "../core/reach.js";
import { stored } from "../core/settings.js";
import { openLazily } from "../core/sheet.js";
import { showReach } from "./no-signal.js";
import { loadDevice, QUICK_SUITS, quickChoice, startTable } from "./start.js";

/** @import { GuestInfo } from "../protocol.js" */

const SHORT_NAME = 14;
const FIRST_TAP_MS = 1500;

/** @param {(sheets: typeof import("./sheets.js")) => unknown} open */
function withSheets(open) {
  return () => openLazily(import("./sheets.js"), open);
}

/**
 * @param {string} href
 * @param {string} label
 * @param {HTMLElement} [note]
 */
function link(href, label, note) {
  return h("a", { href }, label, note, icon("next"));
}

function hero() {
  const twos = ["2D", "2C", "2H", "2S"].map(card);
  return h(
    "header",
    { class: "hero banig" },
    h("div", { class: "fan", "aria-hidden": true }, h("span", { class: "card back" }), twos),
    h("h1", { class: boot.site.length > SHORT_NAME && "long" }, boot.site),
    h("p", null, t("home.tagline")),
  );
}

function quickPicker() {
  const el = button(
    "",
    withSheets((sheets) => sheets.openQuickChoice(draw)),
    "quiet picker",
  );
  function draw() {
    const { preset, stake } = quickChoice();
    const label = h("span", { class: "sr-only" }, t("home.picker"));
    fill(el, label, suitOrder(QUICK_SUITS[preset]), t("table.stake", { stake }), icon("edit"));
  }
  // A choice made on another device may arrive after the page is drawn.
  document.addEventListener("stored", function follow() {
    if (el.isConnected) draw();
    else document.removeEventListener("stored", follow);
  });
  draw();
  return el;
}

function otherLanguages() {
  const others = Object.entries(boot.languages).filter(([lang]) => lang !== language());
  return others.map(([lang, name]) => {
    const change = () => setLanguage(lang).catch(() => toast(errorText("offline")));
    return button(h("span", { lang }, name), change, "quiet");
  });
}

/** @param {HTMLElement} root */
export function mount(root) {
  const resume = h("div", { class: "stack resumes", hidden: true });
  const onDevice = h("div", { class: "stack resumes", hidden: true });
  const playing = h("p", { class: "playing" });
  const noSignal = h("p", { class: "no-signal", role: "status" });
  const guest = h("div", { class: "guest" });
  const news = h("p", { class: "chips-news" });
  const recent = h("div", { class: "links recent" }, link("/history", t("home.history")));
  const groups = h("div", { class: "links" });
  const today = { streak: h("p"), deals: h("small"), puzzle: h("small") };
  const coaching = [link("/learn", t("home.lesson")), link("/analyse", t("home.analyse"))];
  const guides = ["rules", "tips", "faq"].map((page) =>
    h("a", { href: `/${page}?lang=${language()}` }, t(`home.guide.${page}`)),
  );
  const playNow = button(
    t("home.play"),
    () => startTable({ kind: "quick", ...quickChoice() }, playNow),
    "primary play-now",
  );
  const practice = button(
    [icon("bot"), t("home.practice")],
    withSheets((sheets) => sheets.openPractice()),
  );
  const friends = button(
    [icon("friends"), t("home.friends")],
    withSheets((sheets) => sheets.openFriends()),
  );
  const preferences = iconButton("settings", t("settings.title"), () =>
    openLazily(import("../core/preferences.js"), (sheet) => sheet.openPreferences()),
  );

  /** @param {GuestInfo} who */
  function drawGuest(who) {
    const label = h("span", { class: "sr-only" }, t("home.profile"));
    const props = { class: "btn quiet", href: "/profile" };
    const name = h("a", props, label, face(who.face), h("bdi", null, who.name), icon("next"));
    const hadFocus = guest.contains(document.activeElement);
    fill(
      guest,
      name,
      h(
        "p",
        { class: "chips" },
        icon("chip"),
        t("home.chips", { count: who.chips, chips: number(who.chips) }),
      ),
    );
    if (hadFocus) name.focus();
  }

  let here = true;
  let stopFollowing = () => {};

  async function load() {
    const who = await arrivingGuest();
    drawGuest(who);
    // Only a guest who was made just now comes with a token. Their first table goes first.
    if ("token" in who) await new Promise((resolve) => setTimeout(resolve, FIRST_TAP_MS));
    if (!here) return;
    import("../board/faces.js").catch(console.warn);
    const { followActivity } = await import("./activity.js");
    const onchips = () => me().then(drawGuest);
    if (!here) return;
    stopFollowing();
    stopFollowing = followActivity({ playing, resume, recent, groups, today, news, onchips });
    await import("./sheets.js");
  }

  fill(
    root,
    h(
      "main",
      { class: "home" },
      hero(),
      h("div", { class: "weave" }),
      h(
        "div",
        { class: "page" },
        playing,
        noSignal,
        resume,
        onDevice,
        h("div", { class: "quick" }, playNow, quickPicker()),
        h("div", { class: "ways" }, practice, friends),
        h(
          "section",
          { class: "panel today" },
          h("div", { class: "row" }, h("h2", null, t("home.today")), today.streak),
          h(
            "div",
            { class: "links" },
            link("/daily", t("kind.daily"), today.deals),
            link("/puzzle", t("home.puzzle"), today.puzzle),
            link("/ladder", t("home.ladder")),
          ),
        ),
        h("section", { class: "panel", hidden: true }, h("h2", null, t("home.groups")), groups),
        h(
          "div",
          { class: "panel you" },
          guest,
          h("div", { class: "row" }, otherLanguages(), preferences),
        ),
        news,
        h(
          "nav",
          { class: "panel", "aria-label": t("home.learn") },
          h("h2", null, t("home.learn")),
          h("div", { class: "links" }, coaching, h("div", { class: "guide-links" }, guides)),
        ),
        h("section", { class: "panel" }, h("h2", null, t("home.recent")), recent),
        h("p", { class: "small-print" }, t("home.virtual")),
        h("a", { class: "btn quiet", href: `/privacy?lang=${language()}` }, t("home.privacy")),
      ),
    ),
  );
  const loadOrSay = () =>
    load().catch((error) => error.code === "offline" || toast(errorText(error)));
  const drawReach = () => showReach(root, { noSignal, guest, playNow, practice, friends });
  followReach(root, () => {
    drawReach();
    if (isReachable()) loadOrSay();
  });
  drawReach();
  loadOrSay();
  // With no server, practice is what there is, and its engine starts on a thread of its own.
  if (boot.kept) loadDevice().then((device) => device?.warmUp());
  if (stored("has-practised", false)) {
    import("../device/resume.js").then(({ offerResume }) => offerResume(onDevice), console.warn);
  }
  return {
    destroy() {
      here = false;
      stopFollowing();
    },
  };
}
