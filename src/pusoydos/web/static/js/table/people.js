// The sheet of everyone at a match, seated, waiting or watching, with the host's say over them.

import { h } from "../core/dom.js";
import { loadMessages, t } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";
import { openSheet } from "../core/sheet.js";
import { bystanders, loadPeople } from "../waiting/queue.js";
import { redrawer } from "../waiting/redraw.js";
import { peopleShown, seatList } from "../waiting/seats.js";

/** @param {import("./session.js").Session} session */
export async function openPeople(session) {
  await Promise.all([loadPeople(), loadMessages("waiting"), loadStyles("waiting")]);
  const list = h("div", { class: "stack" });
  const draw = redrawer(list);
  session.keepTrue(openSheet(t("menu.people"), list), (state) => {
    draw(peopleShown(state), () => [seatList(state, session), bystanders(state, session)]);
  });
}
