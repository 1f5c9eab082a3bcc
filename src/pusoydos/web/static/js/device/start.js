// Starting a practice match on the device.

import { boot, loadMessages } from "../core/i18n.js";
import { canRunKernel, download } from "./engine.js";
import { keepNew } from "./kept.js";
import { Refused } from "./rules.js";
import { askWorker } from "./thread.js";

/** @import { Kept, Settings } from "./kept.js" */

/** Far longer than the engine takes at 400 kbit/s. */
const LOADING_MS = 15000;

let isWarm = false;

/**
 * Resolves once a table could open with no further download, or with null if that will not be soon.
 * @param {Settings} settings
 * @returns {Promise<Kept | null>}
 */
async function prepared(settings) {
  if (!canRunKernel()) return null;
  const drafting = new Promise((resolve) => {
    const worker = askWorker({ settings }, (told) => {
      worker.close();
      resolve(told);
    });
  });
  const screen = [import("../transport/device.js"), import("../table/screen.js")];
  // The table asks for its menu and take-back only after the dealing, when the signal may be gone.
  const extras = boot.kept || import("../table/extras.js");
  const all = Promise.all([drafting, loadMessages("device"), extras, ...screen]);
  const late = new Promise((resolve) => setTimeout(resolve, LOADING_MS));
  const { kept, end } = (await Promise.race([all, late]).catch(() => null))?.[0] ?? {};
  if (end === "bad_settings") throw new Refused(end);
  return kept ?? null;
}

/**
 * Begins the downloads, while the player is still choosing.
 * @param {Settings} [settings]
 */
export function warmUp(settings = {}) {
  // The worker would ask for these one after another. This way it finds them in the browser's cache.
  if (canRunKernel() && !isWarm && !boot.kept) {
    Promise.allSettled([download("kernel.wasm"), import("./table.js")]);
  }
  isWarm = true;
  return prepared(settings);
}

/**
 * The new table's code, or null if this browser cannot run one now, or the player has given up.
 * @param {Settings} settings
 * @param {() => boolean} wanted
 */
export async function startOnDevice({ preset, options, bots }, wanted) {
  const kept = await prepared({ preset, options, bots });
  return kept && wanted() ? keepNew(kept) : null;
}
