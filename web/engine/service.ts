/** The service worker. It only serves what `offline.ts` has kept, and never hides an update. */

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<void>): void;
}

const PATIENCE_SECONDS = 4;
const worker = self as unknown as {
  skipWaiting(): void;
  clients: { claim(): Promise<void> };
  addEventListener(kind: string, listener: (event: FetchEvent) => void): void;
};
const home = new URL(".", location.href);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event, path = new URL(request.url).pathname.slice(home.pathname.length);
  if (request.method !== "GET" || !request.url.startsWith(home.href)) return;
  if (path.startsWith("assets/")) {
    event.respondWith(kept(path).then((found) => found ?? fetch(request)));
  } else if (["", "index.html", "course.json", "page.js", "page.css"].includes(path)) {
    event.respondWith(newest(request, path || "index.html"));
  }
});

function kept(path: string): Promise<Response | undefined> {
  const options = { cacheName: `grader ${home.pathname}` };
  return caches.match(new URL(path, home), options).catch(() => undefined);
}

async function newest(request: Request, path: string): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" }), spare = await kept(path);
  if (!spare) return fresh;
  // A browser refuses a page that was reached through a redirect.
  const plain = new Response(spare.body, spare);
  return Promise.race([
    fresh.then((response) => response.status < 500 ? response : plain, () => plain),
    new Promise<Response>((use) => setTimeout(use, PATIENCE_SECONDS * 1000, plain)),
  ]);
}
