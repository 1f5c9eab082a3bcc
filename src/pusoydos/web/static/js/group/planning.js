// The sheet in which a leader plans a game night, changes the plan or calls it off.

import { button, fill, h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { confirmSheet, openSheet } from "../core/sheet.js";

/** @import { Feed } from "./feed.js" */

const MOST_MATCHES = 12;
const MOST_DEALS = 40;
const USUAL = { matches: 3, deals: 4 };
const DEAL_MINUTES = 3;
const DAY_SECONDS = 24 * 3600;

/**
 * A time as a `datetime-local` field writes it.
 * @param {number} at
 */
function local(at) {
  const offset = new Date(at * 1000).getTimezoneOffset() * 60;
  return new Date((at - offset) * 1000).toISOString().slice(0, 16);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function field(label, control) {
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}

/**
 * @param {string} id
 * @param {number} most
 * @param {number} chosen
 */
function count(id, most, chosen) {
  const values = Array.from({ length: most }, (_, index) => index + 1);
  const options = values.map((value) => h("option", { selected: value === chosen }, value));
  return h("select", { id }, options);
}

/** @param {Feed} feed */
export function openPlan(feed) {
  const planned = feed.night?.phase === "gathering" ? feed.night : null;
  const terms = feed.night ?? USUAL;
  const now = Date.now() / 1000;
  const time = h("input", {
    id: "night-at",
    type: "datetime-local",
    value: planned?.at ? local(planned.at) : null,
    min: local(Math.min(now, planned?.at ?? now)),
    max: local(now + 365 * DAY_SECONDS),
  });
  const matches = count("night-matches", MOST_MATCHES, terms.matches);
  const deals = count("night-deals", MOST_DEALS, terms.deals);
  const length = h("p", { class: "muted" });
  const problem = h("p", { class: "problem", role: "alert" });

  function estimate() {
    const minutes = Number(matches.value) * Number(deals.value) * DEAL_MINUTES;
    fill(length, t("night.length", { minutes }));
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const at = time.value ? new Date(time.value).getTime() / 1000 : null;
    const plan = { matches: Number(matches.value), deals: Number(deals.value), at };
    await feed.ask("POST", "/night", plan).then(
      () => sheet.close(),
      (error) => fill(problem, errorText(error)),
    );
  }

  async function callOff() {
    sheet.close();
    const agreed = await confirmSheet(t("night.call_off.question"), t("night.call_off"));
    // Once it has started, the same request would end it.
    if (agreed && feed.night?.phase === "gathering") await feed.act("DELETE", "/night");
  }

  const form = h(
    "form",
    { class: "stack", onsubmit, onchange: estimate },
    field(t("night.time"), time),
    h(
      "div",
      { class: "terms" },
      field(t("night.how_many"), matches),
      field(t("night.how_long"), deals),
    ),
    length,
    problem,
    h("button", { class: "btn primary" }, t("common.save")),
    planned && button(t("night.call_off"), callOff, "danger"),
  );
  const sheet = openSheet(planned ? t("night.change") : t("night.plan"), form);
  estimate();
  feed.keepTrue(sheet, () => (feed.night?.phase === "playing" || !feed.leads()) && sheet.close());
}
