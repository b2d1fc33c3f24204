// How the loading of Python goes. It shows nothing once Python is ready.

import { useSite } from "../site.ts";

export function PythonState() {
  const { python, words, engine, store } = useSite();
  const state = python.value;
  if (state.kind === "ready") return null;
  if (state.kind === "failed") {
    // A reload also mends a site that has changed, but would lose work that is not saved.
    const retry = () => store.unsaved.value.size ? engine.load() : location.reload();
    return (
      <div class="notice fault row" role="alert">
        <p class="grows">{words(state.reason)}</p>
        <button type="button" onClick={retry}>{words("page.retry")}</button>
      </div>
    );
  }
  const isLoading = state.kind === "loading";
  return (
    <label class="loading soft">
      {words(isLoading ? "page.python.loading" : "page.python.starting")}
      <progress max={isLoading ? state.total : 1} value={isLoading ? state.loaded : 1} />
    </label>
  );
}
