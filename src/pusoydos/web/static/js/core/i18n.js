// Translations. The page arrives with the `app` messages; other namespaces load on demand.

/**
 * @type {{
 *   site: string,
 *   coach: "ready" | "compiling" | "off",
 *   kept: boolean,
 *   bot_delay: number,
 *   lang: string,
 *   languages: Record<string, string>,
 *   assets: string,
 *   messages: Record<string, string>,
 * }}
 */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "{}");

const YEAR_SECONDS = 365 * 24 * 3600;
const namespaces = new Set(["app"]);
let current = boot.lang;
let messages = boot.messages;

export function language() {
  return current;
}

/**
 * A sentence in the player's language. A numeric `count` chooses `key.one` or `key.other`. What
 * fills `{name}`, or a gap such as `{host_name}`, is isolated.
 * @param {string} key
 * @param {Record<string, string | number>} [params]
 */
export function t(key, params = {}) {
  const plural = params.count === 1 ? "one" : "other";
  const text = messages[key] ?? messages[`${key}.${plural}`] ?? key;
  return text.replace(/\{(\w+)\}/g, (whole, gap) => {
    if (params[gap] === undefined) return whole;
    return /(^|_)name$/.test(gap) ? isolate(String(params[gap])) : String(params[gap]);
  });
}

/**
 * Marks a name so that, if it reads from right to left, it cannot reorder the words around it.
 * The marks work in any text, and `h` and `fill` turn them into a `<bdi>`.
 * @param {string} name
 */
export function isolate(name) {
  return `\u2068${name}\u2069`;
}

/** @param {number} value */
export function number(value) {
  return value.toLocaleString(current).replace("-", "−");
}

/** @param {number} value */
export function signed(value) {
  return value > 0 ? `+${number(value)}` : number(value || 0);
}

/**
 * What to tell a player about a refusal's code, or about anything thrown.
 * @param {unknown} error
 */
export function errorText(error) {
  const code = error instanceof Object && "code" in error ? error.code : error;
  return messages[`error.${code}`] ?? t("error.unknown");
}

/**
 * @param {string} lang
 * @param {string} namespace
 * @returns {Promise<Record<string, string>>}
 */
async function fetchMessages(lang, namespace) {
  const response = await fetch(`${boot.assets}/locales/${lang}/${namespace}.json`);
  if (!response.ok) throw new Error(`No ${namespace} messages in ${lang}`);
  return response.json();
}

/** @param {string} namespace */
export async function loadMessages(namespace) {
  while (!namespaces.has(namespace)) {
    const lang = current;
    const loaded = await fetchMessages(lang, namespace);
    if (lang !== current) continue;
    Object.assign(messages, loaded);
    namespaces.add(namespace);
  }
}

/**
 * Changes the language for good, and fires `relabel` on the document.
 * @param {string} lang
 * @returns {Promise<void>}
 */
export async function setLanguage(lang) {
  const wanted = [...namespaces];
  const loaded = await Promise.all(wanted.map((namespace) => fetchMessages(lang, namespace)));
  // A screen that opened meanwhile has its words in the old language.
  if (namespaces.size > wanted.length) return setLanguage(lang);
  messages = Object.assign({}, messages, ...loaded);
  current = lang;
  document.documentElement.lang = lang;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `lang=${lang}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  const url = new URL(location.href);
  url.searchParams.delete("lang");
  history.replaceState(history.state, "", url);
  document.dispatchEvent(new Event("relabel"));
}
