// The editor: CodeMirror for Python, with marked lines. Without `onChange` it only shows.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Mark, markedLines, setMarks } from "./marks.ts";

export type { Mark };

interface Props {
  /** The file's name. Each file keeps its own cursor and undo history. */
  file: string;
  text: string;
  /** What a screen reader calls it. */
  label: string;
  /** The first is scrolled into view, unless it is underlined. */
  marks?: Mark[];
  onChange?: (text: string) => void;
  /** Called with the number of a line that is clicked. */
  onLine?: (line: number) => void;
}

const INDENT = "    ";
const settings = new Compartment();

export function Editor(props: Props) {
  const { file, text, label, marks = [], onChange } = props;
  const parent = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const view = useMemo(() => new EditorView(), []);
  const states = useMemo(() => new Map<string, EditorState>(), []);

  useLayoutEffect(() => {
    parent.current!.append(view.dom);
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const extensions = [basics(file), settings.of([]), listeners(() => latest.current)];
    view.setState(states.get(file) ?? EditorState.create({ doc: text, extensions }));
    return () => void states.set(file, view.state);
  }, [file]);

  useLayoutEffect(() => {
    if (view.state.toText(text).eq(view.state.doc)) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [Transaction.remote.of(true), isolateHistory.of("full")],
    });
  }, [file, text]);

  useLayoutEffect(() => {
    view.dispatch({ effects: settings.reconfigure(accessible(label, Boolean(onChange))) });
  }, [file, label, Boolean(onChange)]);

  // While someone types, the marks follow their lines by themselves.
  useLayoutEffect(() => {
    view.dispatch({ effects: setMarks.of(marks) });
    const [first] = marks;
    if (!first || first.underline !== undefined || first.line > view.state.doc.lines) return;
    const { from } = view.state.doc.line(Math.max(first.line, 1));
    view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "nearest", yMargin: 60 }) });
  }, [file, JSON.stringify(marks), onChange ? "" : text]);

  return <div class="editor" ref={parent} />;
}

function basics(file: string): Extension {
  return [
    file.endsWith(".py") ? pythonLanguage : [],
    syntaxHighlighting(classHighlighter),
    lineNumbers(),
    // A hard space, and what a dropped file that is not UTF-8 has in place of an accent.
    highlightSpecialChars({ addSpecialChars: /[\u00a0\ufffd]/ }),
    EditorView.lineWrapping,
    EditorView.scrollMargins.of(() => ({ bottom: 44 })),
    indentUnit.of(INDENT),
    history(),
    markedLines,
  ];
}

/** Escape and then Tab leaves the editor: CodeMirror sees to that. */
function accessible(label: string, isEditable: boolean): Extension {
  const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
  if (!isEditable) {
    return [attributes, EditorState.readOnly.of(true), EditorView.editable.of(false)];
  }
  return [
    attributes,
    highlightActiveLineGutter(),
    bracketMatching(),
    indentOnInput(),
    keymap.of([
      { key: "Tab", run: indent, shift: indentLess },
      // The page has a use for this key.
      ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
      ...historyKeymap,
    ]),
  ];
}

/** Spaces up to the next stop, or a step for each selected line. */
function indent(view: EditorView): boolean {
  const { empty, head } = view.state.selection.main;
  if (!empty) return indentMore(view);
  const column = head - view.state.doc.lineAt(head).from;
  const spaces = INDENT.slice(column % INDENT.length);
  view.dispatch(view.state.replaceSelection(spaces), { userEvent: "input", scrollIntoView: true });
  return true;
}

function listeners(props: () => Props): Extension {
  const clicked = (view: EditorView, position: number) => {
    props().onLine?.(view.state.doc.lineAt(position).number);
    return false;
  };
  return [
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      const isOurs = transactions.some((change) => change.annotation(Transaction.remote));
      if (docChanged && !isOurs) props().onChange?.(state.doc.toString());
    }),
    EditorView.domEventHandlers({
      click: ({ x, y }, view) => clicked(view, view.posAtCoords({ x, y }, false)),
    }),
    lineNumbers({ domEventHandlers: { click: (view, line) => clicked(view, line.from) } }),
  ];
}
