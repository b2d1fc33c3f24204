/** Fetches the site's files, and keeps them for when there is no network. */

import { EngineError } from "./contract.ts";
import type { Asset } from "./course.ts";

const STALL_SECONDS = 45;

export class Downloads {
  /** The bytes that came over the network. */
  fetched = 0;
  readonly #store = openStore();

  /** `onBytes` hears of each further part. */
  async get(asset: Asset, onBytes: (count: number) => void = () => {}): Promise<Blob> {
    const store = await this.#store;
    const kept = await store?.match(asset.url).then((found) => found?.blob()).catch(() => null);
    if (kept?.size === asset.bytes) {
      onBytes(kept.size);
      return kept;
    }
    const content = await download(asset, onBytes);
    this.fetched += content.size;
    // A full disk only costs the next visit a download.
    await store?.put(asset.url, new Response(content)).catch(() => {});
    return content;
  }
}

/** Each site on a server has its own. A learning platform has a new address for each upload. */
export async function openStore(): Promise<Cache | null> {
  try {
    return self === top
      ? await caches.open(`grader ${new URL(".", location.href).pathname}`)
      : null;
  } catch { // Plain HTTP has none, and nor has a browser that blocks storage.
    return null;
  }
}

async function download(asset: Asset, onBytes: (count: number) => void): Promise<Blob> {
  const giveUp = new AbortController(), parts: Uint8Array<ArrayBuffer>[] = [];
  const wait = () => setTimeout(() => giveUp.abort(), STALL_SECONDS * 1000);
  let timer = wait(), response: Response;
  try {
    response = await fetch(asset.url, { cache: "force-cache", signal: giveUp.signal });
    // The browser may have kept an error, or the login page of a guest network.
    const length = Number(response.headers.get("Content-Length") ?? asset.bytes);
    if (!response.ok || (length !== asset.bytes && !response.headers.has("Content-Encoding"))) {
      response = await fetch(asset.url, { cache: "reload", signal: giveUp.signal });
    }
    const reader = response.body!.getReader();
    for (let part; response.ok && !(part = await reader.read()).done;) {
      clearTimeout(timer);
      timer = wait();
      parts.push(part.value);
      onBytes(part.value.length);
    }
  } catch (error) {
    throw new EngineError("engine.no-network", error);
  } finally {
    clearTimeout(timer);
  }
  if (response.status === 404) throw new EngineError("engine.outdated");
  const content = new Blob(parts, { type: response.headers.get("Content-Type") ?? "" });
  if (content.size !== asset.bytes) throw new EngineError("engine.damaged");
  return content;
}
