// The home page's dialogs.

import { suitOrder } from "../board/cards.js";
import { api } from "../core/api.js";
import { button, choices, h, toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { store, stored } from "../core/settings.js";
import { openLazily, openSheet } from "../core/sheet.js";
import { textForm } from "../core/text-form.js";
import { loadDevice, QUICK_STAKES, QUICK_SUITS, quickChoice, startTable } from "./start.js";

/** @import { GuestInfo } from "../protocol.js" */

const GROUP_CODE_LENGTH = 10;

/**
 * Pills that change one field of a remembered choice.
 * @template {Record<string, unknown>} Choice
 * @param {string} key Where it is remembered.
 * @param {Choice} choice
 * @param {() => void} [onchange]
 */
function remembered(key, choice, onchange) {
  /**
   * @template {keyof Choice} Field
   * @param {string} legend
   * @param {Field} field
   * @param {Choice[Field][]} values
   * @param {(value: Choice[Field]) => [label: string, hint?: Node]} describe
   */
  return (legend, field, values, describe) => {
    if (!values.includes(choice[field])) choice[field] = values[0];
    const options = values.map(
      (value) => /** @type {[Choice[Field], string, Node?]} */ ([value, ...describe(value)]),
    );
    return choices(legend, options, choice[field], (value) => {
      choice[field] = value;
      store(key, choice);
      onchange?.();
    });
  };
}

/** @param {() => void} onchange */
export function openQuickChoice(onchange) {
  const pills = remembered("quick", quickChoice(), onchange);
  const sheet = openSheet(
    t("home.picker"),
    pills(t("home.rules"), "preset", Object.keys(QUICK_SUITS), (preset) => [
      t(`preset.${preset}`),
      suitOrder(QUICK_SUITS[preset]),
    ]),
    pills(t("home.stake"), "stake", QUICK_STAKES, (stake) => [String(stake)]),
    button(t("common.done"), () => sheet.close(), "primary"),
  );
}

export async function openPractice() {
  (await import("./practice.js")).openPractice();
  loadDevice().then((device) => device?.warmUp());
}

export function openFriends() {
  const create = button(
    t("home.create"),
    () => startTable({ ...stored("house-rules", {}), kind: "private" }, create),
    "primary",
  );
  const typing = {
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 200,
    class: "code-input",
  };
  const join = textForm(t("home.code"), typing, t("home.join"), async (text) => {
    // People paste the whole invitation as often as they type its code.
    const code = (/\/[tg]\/(\w+)/i.exec(text)?.[1] ?? text).replace(/[^a-z0-9]/gi, "");
    if (code.length === GROUP_CODE_LENGTH) return navigate(`/g/${code}`);
    const { table } = await api("GET", `/api/tables/${code || "-"}`);
    // Someone who cannot sit arrives as an onlooker, and is offered what can be had.
    await api("POST", `/api/tables/${table.code}/seats`, {}).catch(({ code, table: other }) => {
      if (other) toast(errorText(code));
    });
    navigate(`/t/${table.code}`);
  });
  const found = button(t("home.start_group"), () =>
    openLazily(import("../group/joining.js"), async ({ openFounding }) => {
      sheet.close();
      await openFounding();
    }),
  );
  const about = h("p", { class: "muted" }, t("home.friends_about"));
  const sheet = openSheet(t("home.friends"), about, create, found, join);
}

/**
 * @param {GuestInfo} guest
 * @param {(guest: GuestInfo) => void} onchange
 */
export async function openRename(guest, onchange) {
  const { facePicker } = await import("./face-picker.js");
  // Whoever is told draws again, which must not take away the button that the focus returns to.
  const faces = await facePicker(guest.face ?? "", (changed) => {
    if (sheet.open) sheet.addEventListener("close", () => renamed || onchange(changed));
    else onchange(changed);
  });
  let renamed = false;
  const typing = { value: guest.name, autocomplete: "nickname", maxlength: 40 };
  const form = textForm(t("name.label"), typing, t("common.save"), async (name) => {
    const changed = await api("PATCH", "/api/me", { name });
    renamed = true;
    sheet.close();
    onchange(changed);
  });
  const sheet = openSheet(t("name.title"), form, faces);
  // A phone's keyboard would rise over the faces.
  if (matchMedia("(pointer: fine)").matches) form.querySelector("input")?.select();
}
