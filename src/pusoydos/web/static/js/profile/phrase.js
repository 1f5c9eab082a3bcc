// Making a recovery phrase, which is shown once.

import { button, h, toast } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { store } from "../core/settings.js";
import { confirmSheet, openSheet } from "../core/sheet.js";
import { when } from "../history/summary.js";
import { action } from "./parts.js";

/** @import { Profile } from "./screen.js" */

/** @param {string} phrase */
function showPhrase(phrase) {
  const words = phrase.split(" ").map((word) => h("li", null, word));
  const list = h("ol", { class: "phrase", lang: "en", translate: "no" }, words);
  async function copy() {
    // Plain HTTP has no clipboard, and a browser inside an app may refuse it.
    try {
      await navigator.clipboard.writeText(phrase);
      toast(t("phrase.copied"));
    } catch {
      getSelection()?.selectAllChildren(list);
      toast(t("phrase.copy_by_hand"));
    }
  }
  const done = button(t("common.done"), () => sheet.close(), "primary");
  const sheet = openSheet(
    t("phrase.title"),
    h("p", null, t("phrase.write")),
    list,
    h("p", { class: "warning" }, t("phrase.private")),
    h("div", { class: "row even" }, button(t("phrase.copy"), copy), done),
  );
  return new Promise((resolve) => sheet.addEventListener("close", resolve));
}

/** @param {Profile} profile */
async function makePhrase(profile) {
  await profile.refresh();
  if (profile.signIns.phrase_made_at !== null) {
    const detail = t("phrase.replace.detail");
    if (!(await confirmSheet(t("phrase.replace.question"), t("phrase.replace"), detail))) return;
  }
  store("language", language());
  await showPhrase((await profile.ask("POST", "/api/me/recovery")).phrase);
  await profile.refresh();
}

/** @param {Profile} profile */
export function phrasePanel(profile) {
  const madeAt = profile.signIns.phrase_made_at;
  const make = () => makePhrase(profile);
  const about =
    madeAt === null
      ? t("phrase.about")
      : t("phrase.made", { when: when(madeAt).textContent ?? "" });
  return [
    h("h2", null, t("phrase.title")),
    h("p", { class: "muted" }, about),
    ...action(madeAt === null ? t("phrase.make") : t("phrase.replace"), make, ""),
  ];
}
