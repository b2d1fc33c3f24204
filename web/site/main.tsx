// Starts the page: the course and the pupil's work first, and Python behind them.

import "./site.css";
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { loadCourse } from "../engine/course.ts";
import { watchForUpdate } from "../engine/offline.ts";
import { App } from "./app.tsx";
import { openSite, SiteContext } from "./site.ts";

async function start() {
  const site = await openSite(await loadCourse());
  const root = document.documentElement;
  effect(() => void (root.lang = site.language));
  effect(() => void (root.dataset.theme = site.store.get<string>("theme") ?? ""));
  const hasUpdate = signal(false);
  render(
    <SiteContext.Provider value={site}>
      <App hasUpdate={hasUpdate} />
    </SiteContext.Provider>,
    document.getElementById("page")!,
  );
  site.engine.load();
  // On a platform, a new version has another address.
  if (!site.isOnPlatform) watchForUpdate(site.course, () => hasUpdate.value = true);
}

start().catch((error) => {
  document.getElementById("not-loaded")!.hidden = false;
  throw error;
});
