import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { foldGutter, indentOnInput } from '@codemirror/language';
import { Annotation, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { useEffect, useRef, type ReactNode } from 'react';
import { codeLook } from './code-theme';

interface CodeViewProps {
  label: string;
  text: string;
  isJson?: boolean;
  className?: string;
  /** Makes it an editor. */
  onChange?: (text: string) => void;
}

const fromProps = Annotation.define<true>();

function editing(onChange: (text: string) => void): Extension {
  // Mod-Enter is left to the surrounding form, which sends on it.
  const keys = [...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap].filter(
    ({ key }) => key !== 'Mod-Enter',
  );
  return [
    history(),
    closeBrackets(),
    indentOnInput(),
    keymap.of(keys),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((change) => change.annotation(fromProps)))
        onChange(state.doc.toString());
    }),
  ];
}

/** Text or JSON of any length: only the lines in view are drawn. */
export function CodeView({
  label,
  text,
  isJson = true,
  className = 'fill',
  onChange,
}: CodeViewProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef({ text, onChange });
  const editable = onChange !== undefined;

  useEffect(() => {
    latest.current = { text, onChange };
  });

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current!,
      doc: latest.current.text,
      extensions: [
        codeLook,
        isJson ? json() : [],
        isJson && !editable ? foldGutter() : [],
        editable ? editing((typed) => latest.current.onChange?.(typed)) : EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label, isJson, editable]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === text) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: text },
      annotations: fromProps.of(true),
    });
  }, [text]);

  return <div ref={parent} className={`code-view ${className}`} />;
}
