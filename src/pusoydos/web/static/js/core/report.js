// The sheet in which a player reports a name to whoever runs the site.

import { api } from "./api.js";
import { button, h, toast } from "./dom.js";
import { errorText, loadMessages, t } from "./i18n.js";
import { confirmSheet, openSheet } from "./sheet.js";

/**
 * @param {string[]} names As they are shown.
 * @param {{table: string} | {group: string}} place
 */
export async function openReport(names, place) {
  await loadMessages("report");

  /** @param {string} name */
  async function report(name) {
    sheet.close();
    const question = t("report.question", { name });
    if (!(await confirmSheet(question, t("report.yes"), t("report.detail")))) return;
    toast(await api("POST", "/api/reports", { name, ...place }).then(thanks, errorText));
  }

  const thanks = () => t("report.done");
  const choices = names.map((name) => button(h("bdi", null, name), () => report(name)));
  const sheet = openSheet(
    t("menu.report"),
    h("p", { class: "muted" }, t("report.which")),
    h("div", { class: "stack" }, choices),
  );
}
