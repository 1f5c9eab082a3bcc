import { startRouter } from "./core/router.js";
import * as home from "./home/screen.js";

startRouter({
  "/": () => home,
  "/t/:code": () => import("./table/screen.js"),
  "/history": () => import("./history/screen.js"),
  "/m/:id": () => import("./history/match.js"),
  "/m/:id/:deal": () => import("./history/replay.js"),
  "/move": () => import("./history/move.js"),
  "/learn": () => import("./coach/lesson.js"),
  "/puzzle": () => import("./coach/puzzle.js"),
  "/puzzle/:id": () => import("./coach/puzzle.js"),
});
