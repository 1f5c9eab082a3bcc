// The devices that a guest is signed in on, and signing one out.

import { h, toast } from "../core/dom.js";
import { errorText, number, t } from "../core/i18n.js";
import { finishedMatches, tableToResume } from "../device/kept.js";
import { when } from "../history/summary.js";
import { deviceName, isSignedOut } from "./parts.js";

/** @import { DeviceInfo } from "../protocol.js" */
/** @import { Profile } from "./screen.js" */

/**
 * @param {Profile} profile
 * @param {DeviceInfo} device
 */
function consequence({ guest, signIns }, device) {
  const { name } = guest;
  if (!device.current) return t("devices.sign_out.there", { name });
  const here = canComeBack(signIns)
    ? t("devices.sign_out.here", { name })
    : t("devices.sign_out.last", { name, chips: number(guest.chips) });
  const hasOnlyCopy = finishedMatches().length > 0 || tableToResume();
  return hasOnlyCopy ? `${here} ${t("devices.sign_out.matches")}` : here;
}

/**
 * Whether a guest who leaves this device has another way in. A device that was never used may
 * never have got its token.
 * @param {Profile["signIns"]} signIns
 */
export function canComeBack({ devices, phrase_made_at }) {
  return phrase_made_at !== null || devices.some((other) => !other.current && other.seen_at);
}

/**
 * @param {Profile} profile
 * @param {DeviceInfo} device
 * @param {HTMLElement} panel
 */
async function signOut(profile, device, panel) {
  const question = t("devices.sign_out.question", { device: deviceName(device) });
  const detail = () => consequence(profile, device);
  if (!(await profile.confirm(question, t("devices.sign_out"), detail))) return;
  await profile.ask("DELETE", `/api/me/devices/${device.id}`).catch((error) => {
    if (error.code !== "no_such_device") throw error;
  });
  const done = t("devices.signed_out", { device: deviceName(device) });
  if (device.current) return profile.leave(done);
  toast(done);
  await profile.refresh();
  panel.focus({ preventScroll: true });
}

/** @param {DeviceInfo} device */
function lastUse({ current, seen_at }) {
  if (current) return t("devices.this");
  return seen_at !== null && t("devices.seen", { when: when(seen_at).textContent ?? "" });
}

/**
 * @param {Profile} profile
 * @param {HTMLElement} panel
 */
export function devicesPanel(profile, panel) {
  /** @param {DeviceInfo} device */
  function row(device) {
    const id = `device-${device.id}`;
    const onclick = () =>
      signOut(profile, device, panel).catch(
        (error) => isSignedOut(error) || toast(errorText(error)),
      );
    const props = { type: "button", class: "btn", "aria-describedby": id, onclick };
    return h(
      "li",
      { class: device.current && "current" },
      h("span", { id }, deviceName(device), h("small", null, lastUse(device))),
      h("button", props, t("devices.sign_out")),
    );
  }
  const thisFirst = [...profile.signIns.devices].sort((a, b) => +b.current - +a.current);
  return [
    h("h2", null, t("devices.title")),
    h("ul", { class: "links devices" }, thisFirst.map(row)),
    h("a", { class: "btn", href: "/move" }, t("move.title")),
  ];
}
