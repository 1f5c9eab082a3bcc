// A list of results drawn as a picture on the device, to pass on in a chat.

import { paintFace } from "../board/faces.js";
import { button, h } from "./dom.js";
import { boot, isolate, loadMessages, signed, t } from "./i18n.js";
import { openSheet } from "./sheet.js";

/** @typedef {{place: number, name: string, figure: number, face?: string, tag?: string}} Row */

const WIDTH = 720;
const MARGIN = 40;
const HEAD = 190;
const PORTRAIT = 250;
const ROW = 76;
const RAYS = 16;
const FOOT = 96;
const MOST_ROWS = 64;
const FILE_NAME = "pusoy-dos.png";

/**
 * @param {string} title
 * @param {string} subtitle
 * @param {Row[]} rows
 * @param {string} [portrait]
 */
function draw(title, subtitle, rows, portrait) {
  const above = portrait ? PORTRAIT : 0;
  const canvas = h("canvas", { width: WIDTH, height: above + HEAD + rows.length * ROW + FOOT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.body);

  /** @param {string} name One of the site's colours. */
  function dip(name) {
    pen.fillStyle = style.getPropertyValue(`--${name}`);
    return pen;
  }

  /**
   * @param {string} text
   * @param {[x: number, y: number, align: CanvasTextAlign, room: number]} place
   * @param {string} font
   * @param {string} colour
   */
  function write(text, [x, y, textAlign, room], font, colour) {
    Object.assign(pen, { font: `${font} ${style.fontFamily}`, textAlign, textBaseline: "middle" });
    dip(colour).fillText(isolate(text), x, y, room);
  }

  /** @param {number} y */
  function weave(y) {
    dip("magenta").fillRect(0, y, WIDTH, 8);
    for (let x = 0; x < WIDTH; x += 10) dip(x % 20 ? "straw" : "teal").fillRect(x, y + 8, 10, 8);
  }

  const [middle, across] = [WIDTH / 2, WIDTH - 2 * MARGIN];
  dip("indigo").fillRect(0, 0, WIDTH, canvas.height);
  if (portrait) {
    for (let ray = 0; ray < RAYS; ray++) {
      const from = (2 * Math.PI * ray) / RAYS;
      const wedge = new Path2D(`M${middle} 165`);
      wedge.arc(middle, 165, 2 * WIDTH, from, from + Math.PI / RAYS);
      dip("night").fill(wedge);
    }
    dip("mango").arc(middle, 165, 118, 0, 2 * Math.PI);
    pen.fill();
    paintFace(pen, { face: portrait, mood: "happy" }, [middle, 165, 220]);
  }
  weave(0);
  weave(canvas.height - 16);
  write(title, [middle, above + 84, "center", across], "900 52px", "cream");
  write(subtitle, [middle, above + 142, "center", across], "28px", "muted");
  rows.forEach(({ place, name, figure, face, tag }, index) => {
    const top = above + HEAD + index * ROW;
    const y = top + ROW / 2 - 2;
    const first = place === 1;
    dip(first ? "mango" : "panel").fillRect(MARGIN, top, across, ROW - 8);
    const ink = first ? "ink" : "cream";
    const tone = first ? ink : ["bad", "cream", "good"][Math.sign(figure) + 1];
    write(String(place), [MARGIN + 40, y, "center", 60], "700 32px", ink);
    const indent = face === undefined ? 0 : 56;
    if (indent) paintFace(pen, { face, mood: first ? "happy" : "calm" }, [MARGIN + 100, y - 2, 56]);
    const room = across - 240 - indent - (tag ? 60 : 0);
    write(name, [MARGIN + 86 + indent, y, "left", room], "700 34px", ink);
    const after = MARGIN + 98 + indent + Math.min(room, pen.measureText(name).width);
    if (tag) write(tag, [after, y + 2, "left", 50], "700 22px", first ? ink : "muted");
    write(signed(figure), [WIDTH - MARGIN - 20, y, "right", 130], "700 36px", tone);
  });
  write(boot.site, [middle, canvas.height - 56, "center", across], "700 26px", "straw");
  return canvas;
}

/**
 * Shows the picture, so that it can be saved by a long press where nothing else works.
 * @param {string} title
 * @param {string} subtitle
 * @param {Row[]} rows
 * @param {string} [portrait] A face to put at its head.
 */
export async function sharePicture(title, subtitle, rows, portrait) {
  const canvas = draw(title, subtitle, rows.slice(0, MOST_ROWS), portrait);
  /** @type {[Blob | null, void]} */
  const [blob] = await Promise.all([
    new Promise((resolve) => canvas.toBlob(resolve)),
    loadMessages("picture"),
  ]);
  const files = [new File([blob ?? ""], FILE_NAME, { type: "image/png" })];
  const src = canvas.toDataURL();
  // Sharing rejects when the player changes their mind.
  const share = () => navigator.share({ files }).catch(() => {});
  openSheet(
    t("picture.title"),
    navigator.canShare?.({ files })
      ? button(t("picture.share"), share, "primary")
      : h("a", { class: "btn primary", href: src, download: FILE_NAME }, t("picture.save")),
    h("img", { class: "shared-picture", src, alt: `${title}: ${subtitle}` }),
  );
}
