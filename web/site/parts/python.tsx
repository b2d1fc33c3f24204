// How the loading of Python goes. It shows nothing once Python is ready.

import { useSite } from "../site.ts";

export function PythonState() {
  const { python, words, engine } = useSite();
  const state = python.value;
  if (state.kind === "ready") return null;
  if (state.kind === "failed") {
    return (
      <div class="notice fault row" role="alert">
        <p class="grows">{words(state.reason)}</p>
        <button type="button" onClick={() => engine.load()}>{words("page.retry")}</button>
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
