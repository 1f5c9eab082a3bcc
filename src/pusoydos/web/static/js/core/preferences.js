// The Settings sheet.

import { choices, h, toast, toggle } from "./dom.js";
import { boot, errorText, language, setLanguage, t } from "./i18n.js";
import { changeSetting, settings } from "./settings.js";
import { openSheet } from "./sheet.js";
import { speak } from "./speech.js";

export function openPreferences() {
  /**
   * @param {string} label
   * @param {keyof typeof settings} name
   */
  const option = (label, name) => toggle(label, settings[name], (on) => changeSetting(name, on));

  /** @param {boolean} on */
  function speakPlays(on) {
    changeSetting("speakPlays", on);
    // An iPhone lets a page talk only once it has done so in answer to a tap.
    speak(t("settings.speak"));
  }

  /** @param {string} lang */
  async function change(lang) {
    const failure = await setLanguage(lang).then(
      () => "",
      () => errorText("offline"),
    );
    sheet.close();
    openPreferences().querySelector("input:checked")?.closest("label")?.focus();
    if (failure) toast(failure);
  }

  /** @type {[string, HTMLElement][]} */
  const languages = Object.entries(boot.languages).map(([lang, name]) => [
    lang,
    h("span", { lang }, name),
  ]);
  const offline = h("div");
  const sheet = openSheet(
    t("settings.title"),
    choices(t("settings.language"), languages, language(), change),
    h(
      "div",
      null,
      option(t("settings.four_colours"), "fourColours"),
      option(t("settings.large_text"), "largeText"),
      option(t("settings.counter_clockwise"), "counterClockwise"),
      option(t("settings.sound"), "sound"),
      "speechSynthesis" in window && toggle(t("settings.speak"), settings.speakPlays, speakPlays),
      "vibrate" in navigator && option(t("settings.vibration"), "vibration"),
      option(t("settings.auto_pass"), "autoPass"),
      option(t("settings.mute"), "muteReactions"),
      offline,
    ),
  );
  if ("serviceWorker" in navigator) {
    import("../offline/setting.js")
      .then(({ showOfflineSetting }) => showOfflineSetting(offline))
      .catch(console.warn);
  }
  return sheet;
}
