// Game night on the group's page: checking in, the tables' progress, and the podium.

import { button, fill, h } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { confirmSheet, openLazily } from "../core/sheet.js";
import { redrawer } from "../waiting/redraw.js";
import { goToOwnTable, isSoon, ownTable } from "./escort.js";
import { podium, ranking, shareStandings } from "./ranking.js";
import { nameList, tableCard } from "./tables.js";

/** @import { NightInfo, NightTableInfo } from "../protocol.js" */
/** @import { Feed } from "./feed.js" */

/** @param {number} at */
export function when(at) {
  return new Date(at * 1000).toLocaleString(language(), {
    weekday: "long",
    month: "long",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}

/**
 * What everyone is waiting for between matches, if it has a time.
 * @param {Feed} feed
 */
export function countdown({ night, secondsUntil }) {
  if (!night?.next_at) return "";
  const seconds = Math.max(0, Math.ceil(secondsUntil(night.next_at)));
  if (night.phase === "playing") return t("night.next_in", { seconds });
  if (secondsUntil(night.at ?? 0) > 0) return "";
  return t("night.starts_in", { count: Math.ceil(seconds / 60) });
}

/**
 * @param {Feed} feed
 * @param {string} label
 * @param {string} [style]
 */
function planButton(feed, label, style) {
  const open = () => openLazily(import("./planning.js"), (module) => module.openPlan(feed));
  return feed.leads() && button(label, open, style);
}

/**
 * @param {Feed} feed
 * @param {NightInfo} night
 */
function checkIn(feed, { players, phase, match, matches, tables }) {
  const playing = phase === "playing";
  if (players.includes(feed.me)) {
    const checkOut = async () => {
      const question = t("night.go_home.question");
      if (playing && !(await confirmSheet(question, t("night.go_home"), t("night.go_home.detail"))))
        return;
      await feed.act("DELETE", "/night/players");
    };
    return button(playing ? t("night.go_home") : t("night.check_out"), checkOut, "quiet");
  }
  const seated = tables.some(({ seats }) => seats.some((seat) => seat?.id === feed.me));
  const label = playing && !seated ? t("night.join_late") : t("night.check_in");
  const join = () => feed.act("POST", "/night/players");
  return (match < matches || seated) && button(label, join, "primary");
}

/**
 * @param {Feed} feed
 * @param {NightInfo} night
 */
function gathering(feed, night) {
  const { at, matches, deals, players } = night;
  const calendar = `/g/${feed.id}/night.ics?lang=${language()}`;
  const start = button(t("night.start"), async () => {
    if (at && !isSoon(at)) {
      const detail = t("night.start.detail", { time: when(at) });
      if (!(await confirmSheet(t("night.start.question"), t("night.start"), detail))) return;
    }
    if (feed.night?.number === night.number) await feed.act("POST", "/night/start");
  });
  start.classList.toggle("primary", players.includes(feed.me) && isSoon(at));
  start.disabled = players.length < 2;
  return [
    h("p", { class: "night-time" }, at ? when(at) : t("night.no_time")),
    h(
      "p",
      { class: "muted" },
      t("night.matches", { count: matches }),
      " · ",
      t("night.deals_each", { count: deals }),
    ),
    h("h3", null, t("night.checked_in", { count: players.length })),
    players.length > 0 && nameList(feed, players),
    players.includes(feed.me) && h("p", { class: "muted" }, t("night.stay")),
    checkIn(feed, night),
    feed.leads() && start,
    h(
      "div",
      { class: "row even" },
      at !== null && h("a", { class: "btn", href: calendar, download: true }, t("night.calendar")),
      planButton(feed, t("night.change")),
    ),
  ];
}

/**
 * @param {Feed} feed
 * @param {NightInfo} night
 * @param {NightTableInfo} table
 * @param {number} index
 */
function nightTable(feed, { deals }, table, index) {
  const { code, phase, deal, open } = table;
  const mine = ownTable(feed) === table;
  const underWay = open && phase !== "match_over";
  let progress = t("table.deal_of", { deal, deals });
  if (phase === "waiting") progress = t("night.arriving");
  else if (!underWay) progress = t("group.match_over");
  return tableCard(table, t("night.table", { number: index + 1 }), progress, [
    mine && button(t("night.go"), () => goToOwnTable(feed), "primary"),
    !mine && underWay && h("a", { class: "btn", href: `/t/${code}` }, t("group.watch")),
  ]);
}

/**
 * @param {Feed} feed
 * @param {NightInfo} night
 */
function playing(feed, night) {
  const { tables, players, standings, next_at, table } = night;
  const cards = tables.map((each, index) => nightTable(feed, night, each, index));
  const own = tables.findIndex(({ code }) => code === table);
  cards.unshift(...(own < 0 ? [] : cards.splice(own, 1)));
  const late = players.includes(feed.me) && own < 0 && night.match < night.matches;

  async function end() {
    const agreed = await confirmSheet(
      t("night.end.question"),
      t("night.end"),
      t("night.end.detail"),
    );
    if (agreed && feed.night?.number === night.number) await feed.act("DELETE", "/night");
  }

  const leaders = feed.leads() && [
    tables.some(({ phase }) => phase === "waiting") &&
      button(t("night.deal_now"), () => feed.act("POST", "/night/deal")),
    next_at !== null && button(t("night.next_now"), () => feed.act("POST", "/night/next")),
    button(t("night.end"), end, "quiet"),
  ];
  return [
    late && h("p", { class: "chips-note" }, t("night.next_match")),
    !players.includes(feed.me) && checkIn(feed, night),
    cards,
    h("h3", null, t("night.standings")),
    ranking(feed, standings),
    leaders,
    players.includes(feed.me) && checkIn(feed, night),
  ];
}

/**
 * @param {Feed} feed
 * @param {NightInfo} night
 */
function over(feed, { standings, number }) {
  const placed = standings.filter(({ place }) => place);
  const share = () => shareStandings(feed, t("night.numbered", { number }), placed);
  return [
    placed.length > 0
      ? [podium(placed), ranking(feed, placed), button(t("group.share_picture"), share)]
      : h("p", { class: "muted" }, t("night.nothing_played")),
    planButton(feed, t("night.plan_next")),
  ];
}

/** @param {Feed} feed */
function unplanned(feed) {
  const about = feed.leads() ? t("night.about") : t("night.none");
  return [h("p", { class: "muted" }, about), planButton(feed, t("night.plan"))];
}

/** @param {Feed} feed */
export function createNight(feed) {
  const title = h("h2");
  const clock = h("p", { class: "night-clock", role: "timer" });
  const body = h("div", { class: "stack" });
  const draw = redrawer(body);
  const el = h("section", { class: "panel stack night", hidden: true }, title, clock, body);

  return {
    el,

    update() {
      const { night } = feed;
      el.hidden = false;
      el.dataset.phase = night?.phase ?? "";
      fill(clock, countdown(feed)).hidden = !clock.textContent;
      draw([night, feed.leads(), night?.players.map(feed.nameOf)], () => {
        const progress = { match: night?.match ?? 0, matches: night?.matches ?? 0 };
        fill(title, night?.phase === "playing" ? t("night.match", progress) : t("kind.night"));
        if (!night) return unplanned(feed);
        if (night.phase === "gathering") return gathering(feed, night);
        return night.phase === "playing" ? playing(feed, night) : over(feed, night);
      });
    },
  };
}
