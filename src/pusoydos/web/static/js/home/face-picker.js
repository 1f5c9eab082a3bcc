// Choosing one's face. Each tap is saved at once, as a setting is.

import { COLOURS, LOOKS, SKINS } from "../board/face-parts.js";
import { face, readFace } from "../board/faces.js";
import { api } from "../core/api.js";
import { announce, choices, fill, h } from "../core/dom.js";
import { errorText, loadMessages, t } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";

/** @import { GuestInfo } from "../protocol.js" */

/** @param {number[]} parts */
function written([look, skin, colours]) {
  return `${String(look).padStart(2, "0")}${skin}${colours}`;
}

/**
 * @param {string} current
 * @param {(guest: GuestInfo) => void} onsaved
 */
export async function facePicker(current, onsaved) {
  await Promise.all([loadMessages("faces"), loadStyles("face-picker")]);
  let saved = current;
  let chosen = readFace(current);
  let saving = false;
  const problem = h("p", { class: "problem" });

  /** One request at a time, so that the last tap is the one that stays. */
  async function save() {
    if (saving) return;
    saving = true;
    try {
      while (written(chosen) !== saved) {
        const guest = await api("PATCH", "/api/me", { face: written(chosen) });
        saved = guest.face;
        onsaved(guest);
      }
      fill(problem);
    } catch (error) {
      chosen = readFace(saved);
      draw();
      fill(problem, errorText(error));
      announce(errorText(error));
    }
    saving = false;
  }

  /**
   * @param {number} part
   * @param {string} legend
   * @param {string[]} labels
   */
  function row(part, legend, labels) {
    /** @type {[number, HTMLElement[]][]} */
    const options = labels.map((label, value) => [
      value,
      [face(), h("span", { class: "sr-only" }, label)],
    ]);
    return choices(legend, options, chosen[part], (value) => {
      chosen[part] = value;
      draw();
      save();
    });
  }

  const rows = [
    row(
      0,
      t("face.look"),
      LOOKS.map((_, look) => t(`face.look.${look}`)),
    ),
    row(
      1,
      t("face.skin"),
      SKINS.map((_, skin) => t(`face.skin.${skin}`)),
    ),
    row(
      2,
      t("face.colours"),
      COLOURS.map((_, colours) => t(`face.colours.${colours}`)),
    ),
  ];

  /** Each choice shows the face that it would make. */
  function draw() {
    rows.forEach((el, part) => {
      el.querySelectorAll("label").forEach((label, value) => {
        const picked = value === chosen[part];
        const code = written(chosen.map((kept, index) => (index === part ? value : kept)));
        label.querySelector("player-face")?.replaceWith(face(code, picked ? "happy" : "calm"));
        /** @type {HTMLInputElement} */ (label.control).checked = picked;
      });
    });
  }

  draw();
  return h("div", { class: "face-picker stack" }, problem, rows);
}
