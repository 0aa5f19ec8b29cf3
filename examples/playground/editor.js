import { autocompletion, completeFromList } from "@codemirror/autocomplete";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { setDiagnostics } from "@codemirror/lint";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";

export class Editor {
  /** `names` are what it completes. `onEdit` hears of the user's changes alone. */
  constructor(parent, names, onEdit) {
    this.parent = parent;
    this.extensions = [
      basicSetup,
      javascriptLanguage,
      // Nothing is chosen until an arrow picks it, so Enter makes a new line.
      autocompletion({ override: [completeFromList(names)], selectOnOpen: false }),
      oneDark,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && queueMicrotask(onEdit)),
    ];
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** Each text gets a new view, so that undo can't reach another. */
  load(doc) {
    this.view?.destroy();
    this.view = new EditorView({ doc, parent: this.parent, extensions: this.extensions });
  }

  /** Underlines the word at an error's line and column. With no error, it clears the mark. */
  mark(error) {
    const { state } = this.view;
    const line = error?.line && state.doc.line(Math.min(error.line, state.doc.lines));
    const from = line && Math.min(line.from + error.column - 1, line.to);
    const marks = line
      ? [
          {
            from,
            to: Math.max(state.wordAt(from)?.to ?? 0, Math.min(from + 1, line.to)),
            severity: "error",
            message: error.message.split("\n")[0],
          },
        ]
      : [];
    this.view.dispatch(setDiagnostics(state, marks));
  }
}
