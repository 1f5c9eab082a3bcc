// A link that can always be selected by hand, with Share and Copy only where they work.

import { button, h, toast } from "../core/dom.js";
import { t } from "../core/i18n.js";

// Browsers inside Facebook, Messenger and Instagram offer both calls, then refuse or ignore them.
const INSIDE_AN_APP = /\b(FBAN|FBAV|FB_IAB|Instagram)\b/.test(navigator.userAgent);
const THIS_MACHINE = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/;

/**
 * @param {string} path
 * @param {string} [message] What Share says beside the link. Without it, there is no Share.
 * @param {{showMessage?: boolean}} [options] Whether the message is shown and copied too.
 */
export function linkBox(path, message, { showMessage = false } = {}) {
  const url = location.origin + path;
  const shown = showMessage ? `${message}\n${url}` : url;
  const text = h("p", { class: "link-text", translate: "no" }, shown);

  /** @param {MouseEvent} event */
  function fallBack({ target }) {
    if (target instanceof Element) target.remove();
    getSelection()?.selectAllChildren(text);
    toast(t("waiting.copy_by_hand"));
  }

  /** @param {MouseEvent} event */
  function share(event) {
    navigator.share({ text: message, url }).catch((error) => {
      if (error.name !== "AbortError") fallBack(event);
    });
  }

  /** @param {MouseEvent} event */
  function copy(event) {
    navigator.clipboard.writeText(shown).then(
      () => toast(showMessage ? t("waiting.copied_text") : t("waiting.copied")),
      () => fallBack(event),
    );
  }

  const local = THIS_MACHINE.test(location.hostname);
  const buttons = h(
    "div",
    { class: "row even link-buttons" },
    !INSIDE_AN_APP && message && "share" in navigator && button(t("waiting.share"), share),
    !INSIDE_AN_APP &&
      navigator.clipboard &&
      button(showMessage ? t("waiting.copy_text") : t("waiting.copy"), copy),
  );
  return h(
    "div",
    { class: "link-box" },
    text,
    buttons,
    local && h("p", { class: "muted" }, t("waiting.local")),
  );
}
