// @ts-check
// Answers that the worker gives by itself.
import { asHex, NAME } from "./settings.js";

const ANSWERS = `${NAME} answers`;
const ANSWERS_KEPT = 5;
const MARK = /[?&]answered=\w+/;
const TROUBLES = {
  phone_full: {
    status: 507,
    message: "This phone’s storage is full, so that was not saved. Free some space.",
  },
  phone_busy: {
    status: 503,
    message: "This phone’s storage did not answer just now. Your scores are unchanged.",
  },
};

/**
 * @param {Request} request
 * @param {keyof typeof TROUBLES} code
 */
export function notAnswered(request, code) {
  const { status, message } = TROUBLES[code];
  if (request.mode !== "navigate") {
    const headers = { "Content-Type": "application/json" };
    return new Response(JSON.stringify({ error: { code, message } }), { status, headers });
  }
  const advice = request.method === "POST" ? "Go back, and try again." : '<a href="">Try again</a>';
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Not done</title>
<meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width"><p>${message} ${advice}`;
  return new Response(page, { status, headers: { "Content-Type": "text/html" } });
}

/**
 * A browser cannot go Back to a page that a worker gave in answer to a form. So that page is kept
 * under an address of its own, and the browser is sent there.
 * @param {Request} request
 * @param {Response} response
 */
export async function withOwnAddress(request, response) {
  const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
  if (request.method !== "POST" || request.mode !== "navigate" || !isPage) return response;
  const address = new URL(request.url);
  address.searchParams.set("answered", asHex(crypto.getRandomValues(new Uint8Array(8))));
  try {
    const cache = await caches.open(ANSWERS);
    await cache.put(address, response.clone());
    for (const old of (await cache.keys()).slice(0, -ANSWERS_KEPT)) await cache.delete(old);
  } catch {
    return response;
  }
  return Response.redirect(address, 303);
}

/** @param {Request} request */
export const isKeptAnswer = ({ method, url }) => method === "GET" && MARK.test(url);

/** @param {Request} request */
export async function keptAnswer({ url }) {
  const kept = await caches.match(url, { cacheName: ANSWERS, ignoreVary: true });
  return kept ?? Response.redirect(url.replace(MARK, ""));
}
