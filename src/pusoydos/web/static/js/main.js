import { boot } from "./core/i18n.js";
import { startRouter } from "./core/router.js";
import { stored } from "./core/settings.js";
import { startTravelling } from "./core/travelling.js";
import * as home from "./home/screen.js";

const QUIET_START_MS = 60000;
const FIRST_SCREEN_MS = 2000;

const banner = /** @type {HTMLElement} */ (document.getElementById("host-notice"));
// Before any screen is drawn, or it would jump.
if (stored("notice-read", 0) === Number(banner.dataset.at)) banner.hidden = true;
// A page from the server came with any notice, so a first table need not wait for the code that
// looks for more.
const quiet = boot.kept ? FIRST_SCREEN_MS : QUIET_START_MS;
setTimeout(
  () => import("./core/notice.js").then((notice) => notice.followNotice(), console.warn),
  banner.hidden ? quiet : 0,
);
if (navigator.serviceWorker?.controller) {
  const check = () => import("./offline/keeper.js").then((keeper) => keeper.keep());
  setTimeout(() => check().catch(console.warn), FIRST_SCREEN_MS);
}
// Only Apple's browsers have this.
if ("standalone" in navigator && navigator.standalone) {
  import("./offline/downloads.js").then((files) => files.shareDownloads(), console.warn);
}
const sendMatches = () =>
  import("./device/sync.js").then((sync) => sync.sendFinished(), console.warn);
document.addEventListener("matchkept", sendMatches);
if (stored("has-practised", false)) sendMatches();
if (stored("puzzles-unsent", null)) {
  import("./coach/solved.js").then((solved) => solved.sendSolved(), console.warn);
}
startTravelling();
startRouter({
  "/": () => home,
  "/t/:code": () => import("./table/screen.js"),
  "/g/:code": () => import("./group/screen.js"),
  "/house-rules": () => import("./house-rules/screen.js"),
  "/history": () => import("./history/screen.js"),
  "/m/:id": () => import("./history/match.js"),
  "/m/:id/:deal": () => import("./history/replay.js"),
  "/profile": () => import("./profile/screen.js"),
  "/move": () => import("./profile/move.js"),
  "/sign-in": () => import("./profile/sign-in.js"),
  "/analyse": () => import("./analysis/screen.js"),
  "/record": () => import("./analysis/record.js"),
  "/daily": () => import("./daily/screen.js"),
  "/ladder": () => import("./ladder/screen.js"),
  "/learn": () => import("./coach/lesson.js"),
  "/puzzle": () => import("./coach/puzzle.js"),
  "/puzzle/:id": () => import("./coach/puzzle.js"),
});
