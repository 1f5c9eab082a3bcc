// /daily: the way in to today's deals, and a day's results.

import { button, fill, h, icon } from "../core/dom.js";
import { boot, number, signed, t } from "../core/i18n.js";
import { poll } from "../core/poll.js";
import { setTitle } from "../core/router.js";
import { pageHeader } from "../core/sheet.js";
import { amount, dateLocale, loadHistory } from "../history/summary.js";
import { startTable } from "../home/start.js";
import { redrawer } from "../waiting/redraw.js";
import { linkBox } from "../waiting/share.js";
import { loadDaily, PAR_MS, readDay, total } from "./day.js";
import { scorecard } from "./scorecard.js";

/** @import { Daily, DailyGroup } from "../protocol.js" */

const FRESH_MS = 30000;
/** Below par, level with it, and above it. */
const MARKS = ["▼", "●", "▲"];

/** @param {Daily} day */
function dateOf({ date }) {
  return new Date(date).toLocaleDateString(dateLocale(), { dateStyle: "long", timeZone: "UTC" });
}

/** @param {Daily} day */
function totals({ deals }) {
  return { stakes: total(deals.map((d) => d.stakes)) ?? 0, par: total(deals.map((d) => d.par)) };
}

/** @param {Daily} day A finished one. */
function verdict(day) {
  const { stakes, par } = totals(day);
  if (par === null) return t("daily.scored", { stakes: signed(stakes) });
  if (stakes === par) return t("daily.at_par");
  const gap = Math.abs(stakes - par);
  return stakes > par ? t("daily.above_par", { gap }) : t("daily.below_par", { gap });
}

/** @param {Daily} day A finished one. */
function standing({ percentile, players }) {
  const count = (players ?? 1) - 1;
  if (!count) return t("daily.alone");
  return t("daily.percentile", { count, others: number(count), percent: percentile ?? 0 });
}

/**
 * @param {Daily} day An unfinished one.
 * @returns {[heading: string, detail: string, way: HTMLElement | false]}
 */
function invitation({ today, begun, table, deals, of }) {
  if (table) {
    const resume = h("a", { class: "btn primary", href: `/t/${table}` }, t("home.resume"));
    return [t("table.deal_of", { deal: deals.length + 1, deals: of }), t("daily.kept"), resume];
  }
  if (begun) return [t("history.unfinished"), t("daily.lapsed"), false];
  if (!today) return [t("daily.missed"), "", false];
  const start = button(t("home.start"), () => startTable({ kind: "daily" }, start), "primary");
  return [t("daily.invite"), t("daily.about"), start];
}

/** @param {Daily} day One that is still to be begun: a card, face down, for each of its deals. */
function faceDown({ of }) {
  const cards = Array.from({ length: of }, (_, index) => {
    const card = h("span", { class: "card back" });
    card.style.setProperty("--place", String(index - (of - 1) / 2));
    return card;
  });
  return h("div", { class: "five-deals" }, cards);
}

/** @param {Daily} day */
function summary(day) {
  const finished = day.deals.length === day.of;
  const [heading, detail, way] = finished ? [verdict(day), standing(day), null] : invitation(day);
  return h(
    "section",
    { class: "invite banig" },
    h("div", { class: "weave" }),
    h(
      "div",
      { class: "stack verdict" },
      day.today && !day.begun && faceDown(day),
      h("div", null, h("p", { class: "muted" }, dateOf(day)), h("h2", null, heading)),
      detail && h("p", null, detail),
      way,
      day.deals.length > 0 && scorecard(day),
      day.streak > 0 && h("p", { class: "streak" }, t("home.streak", { count: day.streak })),
      !day.today && h("a", { class: "btn", href: "/daily" }, t("daily.to_today")),
    ),
    h("div", { class: "weave" }),
  );
}

/** @param {Daily} day */
function replays({ match, par_match }) {
  /**
   * @param {string | null | undefined} id
   * @param {string} label
   */
  const link = (id, label) => id && h("a", { href: `/m/${id}` }, label, icon("next"));
  const links = [link(match, t("daily.review")), link(par_match, t("daily.watch_par"))];
  return match && h("p", { class: "panel links" }, links);
}

/** @param {DailyGroup} group */
function groupResults({ name, members }) {
  const rows = members.map((member) =>
    h(
      "a",
      { href: `/m/${member.match}` },
      h("span", { class: "muted" }, 1 + members.findIndex((m) => m.stakes === member.stakes)),
      h(
        "span",
        { class: "what" },
        h(
          "span",
          { class: "who" },
          h("bdi", null, member.name),
          member.you && h("span", { class: "tag" }, t("seat.you")),
        ),
      ),
      amount(member.stakes),
      icon("next"),
    ),
  );
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, h("bdi", null, name)),
    h("div", { class: "links entries" }, rows),
    members.length < 2 && h("p", { class: "muted" }, t("daily.group_alone")),
  );
}

/** @param {Daily} day A finished one. */
function sharing(day) {
  const { stakes, par } = totals(day);
  const marks = day.deals.map((deal) => MARKS[1 + Math.sign(deal.stakes - (deal.par ?? 0))]);
  const lines = [
    `${boot.site} · ${t("kind.daily")}`,
    dateOf(day),
    par !== null && marks.join(" "),
    par === null
      ? t("daily.share.stakes", { stakes: signed(stakes) })
      : t("daily.share.par", { stakes: signed(stakes), par: signed(par) }),
    day.today && day.streak > 1 && t("home.streak", { count: day.streak }),
  ];
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("daily.share.title")),
    linkBox("/daily", lines.filter(Boolean).join("\n"), { showMessage: true }),
  );
}

function howItWorks() {
  const par = boot.coach === "off" ? t("daily.how.no_par") : t("daily.how.par");
  const points = [t("daily.how.one_try"), par, t("daily.how.others"), t("daily.how.midnight")];
  const items = points.map((point) => h("li", null, point));
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("daily.how.title")),
    h("ul", { class: "muted" }, items),
  );
}

/** @param {HTMLElement} root */
export async function mount(root) {
  const date = new URLSearchParams(location.search).get("date");
  const [first] = await Promise.all([readDay(date), loadHistory(), loadDaily()]);
  const columns = h("div", { class: "halves" });
  const redraw = redrawer(columns);

  /** @param {Daily} day */
  function draw(day) {
    const finished = day.deals.length === day.of;
    const rest = [finished && sharing(day), day.groups?.map(groupResults), howItWorks()];
    redraw(day, () => [
      h("div", { class: "stack" }, summary(day), replays(day)),
      h("div", { class: "stack" }, ...rest),
    ]);
    return day.par_coming ? PAR_MS : FRESH_MS;
  }

  draw(first);
  setTitle(t("kind.daily"));
  fill(root, h("main", { class: "page past daily" }, pageHeader(t("kind.daily")), columns));
  const unseen = [first];
  return { destroy: poll(async () => draw(unseen.pop() ?? (await readDay(date)))) };
}
