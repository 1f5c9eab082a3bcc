// Questions to the coach, whose answers may have to wait their turn.

import { api } from "../core/api.js";
import { loadMessages } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";

/** @typedef {{ahead: number, done: number, of: number, compiling: boolean}} Progress */

export function loadCoach() {
  return Promise.all([loadMessages("coach"), loadStyles("coach")]);
}

/**
 * The answer, or null once it is no longer wanted. The server holds each request for a second,
 * which is what paces this loop.
 * @param {[method: string, path: string, body?: unknown]} request
 * @param {() => boolean} wanted
 * @param {(progress: Progress) => void} [onprogress]
 */
export async function ask(request, wanted, onprogress) {
  for (;;) {
    let answer;
    try {
      answer = await api(...request);
    } catch (error) {
      if (wanted()) throw error;
    }
    if (!wanted()) return null;
    if (!answer.waiting) return answer;
    onprogress?.(answer);
  }
}
