// An exercise's earlier versions, and its stub: to look at, and to have back.

import { useSignal } from "@preact/signals";
import { Editor } from "../../common/editor.tsx";
import type { Exercise, SourceFile } from "../../engine/course.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Fraction } from "../parts/standing.tsx";
import { Tabs } from "../parts/tabs.tsx";
import { useSite } from "../site.ts";
import { areSame, startingFiles } from "./files.ts";
import type { Points } from "./shelf.ts";

interface Choice {
  label: string;
  files: SourceFile[];
  points?: Points;
}

interface Props {
  exercise: Exercise;
  opensOnStub: boolean;
  onClose: () => void;
}

export function History({ exercise, opensOnStub, onClose }: Props) {
  const { words, shelf, language } = useSite();
  const stub: Choice = { label: words("page.versions.stub"), files: startingFiles(exercise) };
  const clock = new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  const choices: Choice[] = [];
  for (const version of shelf.versionsOf(exercise)) {
    const files = shelf.filesOf(exercise, version);
    const later = choices.at(-1);
    if (later && areSame(later.files, files)) later.points ??= version.points;
    else if (!areSame(files, stub.files)) {
      choices.push({ label: clock.format(version.saved), files, points: version.points });
    }
  }
  const isCurrent = (choice: Choice) => areSame(choice.files, shelf.filesOf(exercise));
  if (choices.length && isCurrent(choices[0])) choices[0].label = words("page.versions.now");
  choices.push(stub);

  const picked = useSignal(opensOnStub ? Infinity : isCurrent(choices[0]) ? 1 : 0);
  const choice = choices[picked.value] ?? stub;
  const name = useSignal("");
  const file = choice.files.find((file) => file.name === name.value) ?? choice.files[0];
  const restore = () => {
    shelf.replace(exercise, choice.files, choice.points);
    onClose();
  };
  return (
    <Dialog title={words("page.versions.title")} isWide onClose={onClose}>
      <div class="history">
        <div role="radiogroup" aria-label={words("page.versions.title")}>
          {choices.map((each, at) => (
            <label key={at}>
              <input
                type="radio"
                name="version"
                checked={each === choice}
                autofocus={each === choice}
                onChange={() => picked.value = at}
              />
              <span>{each.label}</span>
              {each.points && <Fraction {...each.points} />}
            </label>
          ))}
        </div>
        <div class="preview">
          <Tabs
            label={words("page.files")}
            panel="preview"
            tabs={choice.files.map(({ name }) => ({ key: name, content: name }))}
            selected={file.name}
            onSelect={(key) => name.value = key}
          />
          <div id="preview" role="tabpanel" aria-label={file.name}>
            <Editor file={file.name} text={file.text} label={file.name} />
          </div>
        </div>
      </div>
      <div class="row">
        <p class="soft grows">{words("page.versions.safe")}</p>
        <button type="button" class="primary" disabled={isCurrent(choice)} onClick={restore}>
          {words(choice === stub ? "page.versions.reset" : "page.versions.restore")}
        </button>
      </div>
    </Dialog>
  );
}
