// The frame around the course and its exercises: the header, warnings and dialogs.

import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Icon } from "../common/icon.tsx";
import type { Exercise } from "../engine/course.ts";
import { addressOf, HOME, useAddress } from "./address.ts";
import { ExercisePage } from "./exercise/page.tsx";
import { Overview } from "./overview.tsx";
import { useSite } from "./site.ts";
import { HandIn, MyWork } from "./work/hand_in.tsx";

type Shown = "hand-in" | "work" | null;

export function App({ hasUpdate }: { hasUpdate: ReadonlySignal<boolean> }) {
  const { course, shelf, store, words, language } = useSite();
  const name = useAddress();
  const exercise = name === null ? undefined : shelf.find(name);
  const dialog = useSignal<Shown>(null);
  const show = (shown: Shown) => () => void (dialog.value = shown);
  const trouble = store.trouble.value;
  const layout = { statement: useSignal(41), editor: useSignal(58) };

  useEffect(() => {
    document.title = [exercise?.title[language], course.title[language]].filter(Boolean).join(
      " · ",
    );
  }, [exercise, language]);
  useEffect(() => {
    const guard = (event: Event) => {
      if (store.trouble.value && shelf.copies.length) event.preventDefault();
    };
    addEventListener("beforeunload", guard);
    return () => removeEventListener("beforeunload", guard);
  }, []);

  return (
    <>
      <Header exercise={exercise} show={show} />
      {trouble && (
        <div class="banner fault" role="alert">
          <Icon name="warning" />
          <p class="grows">
            <strong>{words("page.storage.not-saved")}</strong> {words(`page.storage.${trouble}`)}
          </p>
          <button type="button" onClick={show("work")}>{words("page.work.take")}</button>
        </div>
      )}
      {hasUpdate.value && !trouble && (
        <div class="banner" role="status">
          <p class="grows">{words("page.update.there")}</p>
          <button type="button" onClick={() => location.reload()}>
            {words("page.update.load")}
          </button>
        </div>
      )}
      {name !== null && !exercise && (
        <p class="banner" role="alert">{words("page.no-such-exercise", { name })}</p>
      )}
      {exercise
        ? (
          <ExercisePage
            key={`${exercise.name} ${store.cleared}`}
            exercise={exercise}
            layout={layout}
            onHandIn={show("hand-in")}
          />
        )
        : <Overview onHandIn={show("hand-in")} />}
      {dialog.value === "hand-in" && <HandIn onClose={show(null)} />}
      {dialog.value === "work" && <MyWork onClose={show(null)} />}
    </>
  );
}

function Header({ exercise, show }: { exercise?: Exercise; show: (shown: Shown) => () => void }) {
  const { course, store, words, language } = useSite();
  const other = language === "nl" ? "en" : "nl";
  const switchTheme = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    store.set("theme", (store.get("theme") ?? system) === "dark" ? "light" : "dark");
  };
  return (
    <header>
      <a class="home" href={HOME} title={words("page.all-exercises")}>
        <Icon name="book" />
        <span>{course.title[language]}</span>
      </a>
      {course.exam && <span class="badge">{words("page.exam.badge")}</span>}
      {exercise && <Neighbours exercise={exercise} />}
      <span class="grows" />
      <button type="button" class="quiet" lang={other} onClick={() => store.set("language", other)}>
        {course.words[other]["page.language"]}
      </button>
      <button
        type="button"
        class="quiet"
        aria-label={words("page.theme")}
        title={words("page.theme")}
        onClick={switchTheme}
      >
        <Icon name="theme" />
      </button>
      <button type="button" class="quiet" onClick={show("work")}>
        <Icon name="folder" />
        <span class="roomy">{words("page.work.title")}</span>
      </button>
      <button type="button" onClick={show("hand-in")}>
        <Icon name="download" />
        <span class="roomy">{words("page.hand-in.title")}</span>
      </button>
    </header>
  );
}

function Neighbours({ exercise }: { exercise: Exercise }) {
  const { course: { exercises }, words, language } = useSite();
  const at = exercises.indexOf(exercise);
  const link = (to: Exercise | undefined, way: "back" | "forward") => {
    if (!to) {
      return (
        <span class="button quiet" aria-disabled="true">
          <Icon name={way} />
        </span>
      );
    }
    const label = words(`page.neighbour.${way}`, { title: to.title[language] });
    return (
      <a class="button quiet" href={addressOf(to)} aria-label={label} title={label}>
        <Icon name={way} />
      </a>
    );
  };
  return (
    <nav aria-label={words("page.exercises")}>
      {link(exercises[at - 1], "back")}
      <span class="soft number">
        {words("page.position", { number: at + 1, count: exercises.length })}
      </span>
      {link(exercises[at + 1], "forward")}
    </nav>
  );
}
