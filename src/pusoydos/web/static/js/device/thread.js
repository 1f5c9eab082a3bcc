// The page's end of worker.js, which is started once and kept, with the engine that it has loaded.

/** @import { Request, Said, Told } from "./worker.js" */

/** @type {Worker | undefined} */
let worker;

function started() {
  if (worker) return worker;
  const fresh = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  fresh.addEventListener("error", () => {
    fresh.terminate();
    if (worker === fresh) worker = undefined;
  });
  worker = fresh;
  return fresh;
}

/**
 * @param {Request} request
 * @param {(told: Told) => void} hear
 */
export function askWorker(request, hear) {
  const { port1: port, port2 } = new MessageChannel();
  const closed = new AbortController();
  const { signal } = closed;
  port.addEventListener("message", ({ data }) => hear(data), { signal });
  port.start();
  started().addEventListener("error", () => hear({ end: "offline" }), { signal });
  started().postMessage(request, [port2]);
  /** @param {Said} said */
  const say = (said) => port.postMessage(said);
  return {
    say,
    close() {
      closed.abort();
      say({ type: "close" });
    },
  };
}
