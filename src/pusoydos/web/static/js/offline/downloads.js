// In an app installed on an iPhone, a download opens as a page with no way back. It is shared instead.

import { button, toast } from "../core/dom.js";
import { errorText, loadMessages, t } from "../core/i18n.js";
import { openSheet } from "../core/sheet.js";

const WAIT_MS = 15000;
let fetching = false;

/** @param {HTMLAnchorElement} link */
async function fileAt({ href, download }) {
  const reply = await fetch(href, { signal: AbortSignal.timeout(WAIT_MS) }).catch(() => {
    throw "offline";
  });
  if (!reply.ok) throw await reply.json();
  const named = /filename="(.+)"/.exec(reply.headers.get("Content-Disposition") ?? "");
  const blob = await reply.blob();
  return new File([blob], named?.[1] ?? download, { type: blob.type.split(";")[0] });
}

/** @param {File} file */
async function share(file) {
  const offer = () => navigator.share({ files: [file] });
  const refusal = await offer().catch((error) => error.name);
  if (refusal !== "NotAllowedError") return;
  // Sharing is allowed only just after a tap, and the file took longer than that to come.
  await loadMessages("offline");
  const again = () =>
    offer()
      .catch(console.warn)
      .then(() => sheet.close());
  const sheet = openSheet(file.name, button(t("offline.share_file"), again, "primary"));
}

export function shareDownloads() {
  document.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[download]");
    if (!(link instanceof HTMLAnchorElement) || link.origin !== location.origin) return;
    event.preventDefault();
    if (fetching) return;
    fetching = true;
    await fileAt(link)
      .then(share)
      .catch((error) => toast(errorText(error)));
    fetching = false;
  });
}
