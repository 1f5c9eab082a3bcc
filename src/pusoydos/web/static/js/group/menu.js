// The group's menu, and the sheets in which its leaders change it.

import { button, fill, h, icon, toast } from "../core/dom.js";
import { errorText, isolate, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { confirmSheet, openLazily, openSheet } from "../core/sheet.js";
import { nameForm } from "./joining.js";
import { openInvitation } from "./tables.js";

/** @import { Named } from "../protocol.js" */
/** @import { Feed } from "./feed.js" */

const REACTIONS = 8;
const LONGEST_REACTION = 24;

/** @param {Feed} feed */
function rename(feed) {
  const form = nameForm(feed.group?.name ?? "", t("common.save"), async (name) => {
    await feed.ask("PATCH", "", { name });
    sheet.close();
  });
  const sheet = openSheet(t("group.rename"), form);
}

/** @param {Feed} feed */
function editReactions(feed) {
  const inputs = Array.from({ length: REACTIONS }, (_, index) =>
    h("input", {
      type: "text",
      value: feed.group?.reactions[index],
      maxlength: LONGEST_REACTION,
      placeholder: index === 0 && t("group.reaction_example"),
      "aria-label": t("group.reaction", { number: index + 1 }),
    }),
  );
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    await feed.ask("PATCH", "", { reactions: inputs.map(({ value }) => value) }).then(
      () => sheet.close(),
      (error) => fill(problem, errorText(error.code === "bad_name" ? "bad_reaction" : error)),
    );
  }

  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("p", { class: "muted" }, t("group.reactions_about")),
    h("div", { class: "terms" }, inputs),
    problem,
    h("button", { class: "btn primary" }, t("common.save")),
  );
  const sheet = openSheet(t("group.reactions"), form);
}

/** @param {Feed} feed */
async function showRemoved(feed) {
  const list = h("div", { class: "stack" });

  /** @param {{removed: Named[]} | undefined} reply */
  function draw(reply) {
    if (!reply) return;
    const rows = reply.removed.map(({ id, name }) => {
      const readmit = () => feed.act("DELETE", `/removed/${id}`).then(draw);
      const label = h("bdi", null, name);
      return h("div", { class: "row barred" }, label, button(t("group.readmit"), readmit));
    });
    const about = rows.length ? t("group.removed_about") : t("group.none_removed");
    fill(list, h("p", { class: "muted" }, about), rows);
  }

  draw(await feed.act("GET", "/removed"));
  if (list.childElementCount) openSheet(t("group.removed"), list);
}

/** @param {Feed} feed */
async function replaceLink(feed) {
  const [question, detail] = [t("group.new_link.question"), t("group.new_link.detail")];
  if (!(await confirmSheet(question, t("group.new_link"), detail))) return;
  const group = await feed.act("POST", "/link");
  if (!group) return;
  feed.group = group;
  openInvitation(feed);
}

/** @param {Feed} feed */
async function endSeason(feed) {
  const number = feed.group?.season.number ?? 0;
  const question = t("season.end.question", { number });
  const agreed = await confirmSheet(question, t("season.end"), t("season.end.detail"));
  // Another leader may have ended it meanwhile.
  if (agreed && feed.group?.season.number === number) await feed.act("POST", "/seasons");
}

/** @param {Feed} feed */
async function leave(feed) {
  const last = feed.group?.members.length === 1;
  const detail = last ? t("group.leave.last") : t("group.leave.detail");
  if (!(await confirmSheet(t("group.leave.question"), t("group.leave"), detail))) return;
  if (!(await feed.act("DELETE", "/members"))) return;
  await navigate("/", { up: true });
  toast(t("group.left"));
}

/** @param {Feed} feed */
export function openMenu(feed) {
  const name = feed.group?.name ?? "";

  /**
   * @param {string} label
   * @param {(feed: Feed) => unknown} act
   */
  function item(label, act) {
    function onclick() {
      sheet.close();
      act(feed);
    }
    return h("button", { type: "button", onclick }, label, icon("next"));
  }

  const rules = () => openLazily(import("./rules.js"), (module) => module.openGroupRules(feed));
  const report = () =>
    openLazily(import("../core/report.js"), (module) =>
      module.openReport([name], { group: feed.id }),
    );
  const ending = item(t("season.end"), endSeason);
  const leaders = [
    item(t("group.rename"), rename),
    item(t("group.reactions"), editReactions),
    item(t("group.new_link"), replaceLink),
    item(t("group.removed"), showRemoved),
  ];
  const items = h(
    "div",
    { class: "links" },
    item(t("group.invite"), openInvitation),
    item(t("group.rules"), rules),
    leaders,
    ending,
    item(t("menu.report"), report),
    item(t("group.leave"), leave),
  );
  const sheet = openSheet(isolate(name), items);
  feed.keepTrue(sheet, ({ season }) => {
    for (const el of leaders) el.hidden = !feed.leads();
    ending.hidden = !feed.leads() || !season.deals;
  });
}
