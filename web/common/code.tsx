// Python in colour, outside the editor.

import { pythonLanguage } from "@codemirror/lang-python";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import type { ComponentChild } from "preact";

export function Python({ text }: { text: string }) {
  const parts: ComponentChild[] = [];
  highlightCode(
    text,
    pythonLanguage.parser.parse(text),
    classHighlighter,
    (part, classes) => parts.push(classes ? <span class={classes}>{part}</span> : part),
    () => parts.push("\n"),
  );
  return <>{parts}</>;
}
