/** Keeps the whole site in the browser, and notices a newer one. `service.ts` serves what is kept. */

import { type Asset, type Course, newestCourse, type Stock } from "./course.ts";
import { type Downloads, openStore } from "./downloads.ts";

const FIRST_VISIT_BYTES = 16_000_000, PATIENCE_SECONDS = 15, LOOK_EVERY_MINUTES = 10;

/**
 * What is beyond the usual size gives way to a first check, for a while. The page itself is
 * replaced last, so that an update which is cut short leaves the earlier site whole.
 */
export async function keepSite(course: Course, downloads: Downloads, hasChecked: Promise<void>) {
  const store = await openStore();
  if (!store || !navigator.serviceWorker) return;
  await navigator.serviceWorker.register("service.js");
  const stock: Stock = JSON.parse(await (await downloads.get(course.stock)).text());
  const kept = new Set((await store.keys()).map((request) => request.url));
  const turn = new Promise((go) => {
    hasChecked.then(go);
    setTimeout(go, PATIENCE_SECONDS * 1000);
  });
  const keep = async (assets: Asset[]) => {
    for (const asset of assets.filter(({ url }) => !kept.has(absolute(url)))) {
      if (downloads.fetched + asset.bytes > FIRST_VISIT_BYTES) await turn;
      await downloads.get(asset);
    }
  };
  await keep(stock.course);
  const page = await Promise.all(stock.page.map((url) => fetch(url, { cache: "no-cache" })));
  if (!page.every(({ ok }) => ok) || (await newestCourse()).build !== course.build) return;
  await Promise.all(page.map((response, at) => store.put(stock.page[at], response)));
  const wanted = [course.stock, ...stock.course, ...stock.libraries].map(({ url }) => url);
  const current = new Set([...wanted, ...stock.page].map(absolute));
  await Promise.all([...kept].filter((url) => !current.has(url)).map((url) => store.delete(url)));
  await keep(stock.libraries);
}

/** Calls back once, when the teacher has published another site than the one that is open. */
export function watchForUpdate(course: Course, onUpdate: () => void): void {
  const done = new AbortController();
  const look = async () => {
    const newest = document.hidden ? null : await newestCourse().catch(() => null);
    if (!newest || newest.build === course.build || done.signal.aborted) return;
    done.abort();
    clearInterval(timer);
    onUpdate();
  };
  const timer = setInterval(look, LOOK_EVERY_MINUTES * 60_000);
  document.addEventListener("visibilitychange", look, { signal: done.signal });
  addEventListener("online", look, { signal: done.signal });
}

function absolute(url: string): string {
  return new URL(url, location.href).href;
}
