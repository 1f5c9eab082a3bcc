import { startRouter } from "./core/router.js";
import * as home from "./home/screen.js";

startRouter({
  "/": () => home,
  "/t/:code": () => import("./table/screen.js"),
  "/history": () => import("./history/screen.js"),
  "/m/:id": () => import("./history/match.js"),
  "/m/:id/:deal": () => import("./history/replay.js"),
  "/move": () => import("./history/move.js"),
});
