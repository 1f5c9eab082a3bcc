// The three ways in to a table: its code, its QR code and its link.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openSheet } from "../core/sheet.js";
import { linkBox } from "./share.js";

/** @param {string} code */
export function invitation(code) {
  const qr = () => h("img", { class: "qr", src: `/t/${code}/qr.svg`, alt: t("waiting.qr") });
  const enlarge = () => openSheet(t("waiting.scan"), qr());
  return h(
    "section",
    { class: "invite banig", "aria-label": t("waiting.invite") },
    h("div", { class: "weave" }),
    h(
      "div",
      { class: "invite-body" },
      h(
        "div",
        { class: "invite-code" },
        h("h2", null, t("waiting.code")),
        h("p", { class: "table-code", translate: "no" }, code),
        h("p", { class: "muted" }, t("waiting.invite_how")),
      ),
      h("button", { type: "button", class: "qr-button", onclick: enlarge }, qr()),
      linkBox(`/t/${code}`, t("waiting.share_text", { code })),
    ),
    h("div", { class: "weave" }),
  );
}
