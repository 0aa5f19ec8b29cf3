import { javascript } from "@codemirror/lang-javascript";
import { setDiagnostics } from "@codemirror/lint";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";

export class Editor {
  /** `onEdit` hears of the user's changes alone. */
  constructor(parent, onEdit) {
    const listener = EditorView.updateListener.of(
      ({ docChanged }) => docChanged && !this.isLoading && queueMicrotask(onEdit),
    );
    const label = EditorView.contentAttributes.of({ "aria-label": "Program" });
    this.view = new EditorView({
      parent,
      extensions: [basicSetup, javascript(), oneDark, EditorView.lineWrapping, label, listener],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    this.isLoading = true;
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
    this.isLoading = false;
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
