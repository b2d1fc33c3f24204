// Marked lines in the editor. A mark follows its line, and goes when that line is edited.

import { type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

export interface Mark {
  /** From 1. */
  line: number;
  /** Red, blue, green and yellow. */
  kind: "fault" | "current" | "changed" | "comment";
  /** In place of a colour behind the line: its code is underlined, or the word at this column. */
  underline?: number | "line";
  /** Shown under the line. */
  note?: string;
}

export const setMarks = StateEffect.define<Mark[]>();

export const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marked, { effects, changes, startState, state }) {
    const effect = effects.findLast((effect) => effect.is(setMarks));
    if (effect) {
      const marks: Mark[] = effect.value;
      return Decoration.set(marks.flatMap((mark) => decorations(mark, state.doc)), true);
    }
    const isUntouched = (position: number) => {
      const { from, to } = startState.doc.lineAt(position);
      return !changes.touchesRange(from, to);
    };
    return changes.empty ? marked : marked.update({ filter: isUntouched }).map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function decorations({ line, kind, underline, note }: Mark, text: Text): Range<Decoration>[] {
  if (line < 1 || line > text.lines) return [];
  const place = text.line(line);
  const found = [];
  const code = place.text.trimEnd();
  if (underline === undefined || !code) {
    found.push(Decoration.line({ class: `marked ${kind}` }).range(place.from));
  } else {
    const start = underline === "line" ? code.search(/\S/) : Math.min(underline, code.length - 1);
    const [part] = code.slice(start).match(underline === "line" ? /.+/s : /[\p{L}\d_]+|./su)!;
    const from = place.from + start;
    found.push(Decoration.mark({ class: `underlined ${kind}` }).range(from, from + part.length));
  }
  if (note) {
    const widget = new Note(note, kind);
    found.push(Decoration.widget({ widget, block: true, side: 1 }).range(place.to));
  }
  return found;
}

class Note extends WidgetType {
  constructor(readonly text: string, readonly kind: string) {
    super();
  }

  override eq(other: Note): boolean {
    return other.text === this.text && other.kind === this.kind;
  }

  toDOM(): HTMLElement {
    const fields = { className: `line-note ${this.kind}`, textContent: this.text };
    return Object.assign(document.createElement("div"), fields);
  }
}
