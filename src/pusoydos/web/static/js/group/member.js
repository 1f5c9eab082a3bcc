// One member's sheet: their season, their head-to-heads, and what a leader can do about them.

import { button, fill, h } from "../core/dom.js";
import { errorText, isolate, t } from "../core/i18n.js";
import { confirmSheet, openLazily, openSheet } from "../core/sheet.js";
import { redrawer } from "../waiting/redraw.js";
import { amount, form, record } from "./ranking.js";

/** @import { Member, Rivalry } from "../protocol.js" */
/** @import { Feed } from "./feed.js" */

/** @param {Rivalry[]} rivals */
function headToHead(rivals) {
  const columns = [t("member.rival"), t("member.ahead"), t("member.behind"), t("member.margin")];
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  const rows = rivals.map(({ name, ahead, behind, margin }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("span", { class: "who" }, h("bdi", null, name))),
      h("td", null, ahead),
      h("td", null, behind),
      h("td", null, amount(margin)),
    ),
  );
  const head = h("thead", null, h("tr", null, headings));
  return h("table", { class: "scoreboard rivals" }, head, h("tbody", null, rows));
}

/**
 * @param {Feed} feed
 * @param {Member} old
 */
function askForHeir(feed, { id, name }) {
  /** @param {Member} heir */
  async function pass(heir) {
    sheet.close();
    const names = { name, heir_name: heir.name };
    const question = t("member.pass.question", names);
    if (!(await confirmSheet(question, t("member.pass.yes"), t("member.pass.detail", names))))
      return;
    await feed.act("POST", `/members/${id}/standing`, { to: heir.id });
  }

  const list = h("div", { class: "stack" });
  const draw = redrawer(list);
  const how = h("p", { class: "muted" }, t("member.pass.how", { name }));
  const sheet = openSheet(t("member.pass"), how, list);
  feed.keepTrue(sheet, ({ members }) => {
    // The new guest has usually played nothing, so is last in the standings.
    const heirs = members.filter((each) => each.id !== id && !each.bot).reverse();
    draw(
      heirs.map((each) => [each.id, each.name]),
      () => heirs.map((heir) => button(h("bdi", null, heir.name), () => pass(heir))),
    );
  });
}

/**
 * @param {Feed} feed
 * @param {Member} member
 * @param {() => void} close
 */
function powers(feed, member, close) {
  const { id, name, leader, bot } = member;
  const other = id !== feed.me;
  const leaders = feed.group?.members.filter((each) => each.leader).length ?? 0;
  const checkedIn = feed.night?.phase !== "over" && feed.night?.players.includes(id);

  /**
   * @param {string} label
   * @param {() => unknown} act
   * @param {string} [style]
   */
  const item = (label, act, style) =>
    button(
      label,
      () => {
        close();
        act();
      },
      style,
    );

  async function remove() {
    const question = t("member.remove.question", { name });
    if (await confirmSheet(question, t("member.remove"), t("member.remove.detail"))) {
      await feed.act("DELETE", `/members/${id}`);
    }
  }

  const appoint = () => feed.act("PATCH", `/members/${id}`, { leader: !leader });
  const checkOut = () => feed.act("DELETE", `/night/players/${id}`);
  const report = () =>
    openLazily(import("../core/report.js"), (module) =>
      module.openReport([name], { group: feed.id }),
    );
  return [
    feed.leads() && [
      !bot && !leader && button(t("member.appoint"), appoint),
      leader && leaders > 1 && button(t("member.stand_down"), appoint),
      other && checkedIn && button(t("member.check_out"), checkOut),
      other && item(t("member.pass"), () => askForHeir(feed, member)),
      other && item(t("member.remove"), remove, "danger"),
    ],
    other && item(t("menu.report"), report, "quiet"),
  ];
}

/**
 * @param {Feed} feed
 * @param {string} id
 */
export function openMember(feed, id) {
  const [summary, rivals, buttons] = [1, 2, 3].map(() => h("div", { class: "stack" }));
  const [drawSummary, drawButtons] = [summary, buttons].map(redrawer);
  const sheet = openSheet(isolate(feed.nameOf(id)), summary, rivals, buttons);
  let deals = 0;
  rivals.hidden = true;

  async function showRivals() {
    const shown = await feed.ask("GET", `/members/${id}/rivals`).then(
      (reply) => [h("h3", null, t("member.rivals")), headToHead(reply.rivals)],
      (error) => h("p", { class: "problem" }, errorText(error)),
    );
    fill(rivals, shown).hidden = !deals;
  }

  feed.keepTrue(sheet, ({ members }) => {
    const member = members.find((each) => each.id === id);
    if (!member) return sheet.close();
    drawSummary(member, () => [
      h(
        "p",
        { class: "row member-record" },
        member.deals > 0 && amount(member.stakes),
        h("span", null, record(member)),
        member.leader && h("span", { class: "tag" }, t("group.leader")),
      ),
      form(member.form),
    ]);
    const leaders = members.filter((each) => each.leader).map((each) => each.id);
    drawButtons([member.name, leaders, feed.night?.phase, feed.night?.players], () =>
      powers(feed, member, () => sheet.close()),
    );
    if (deals === member.deals) return;
    deals = member.deals;
    showRivals();
  });
}
