import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { revealInline } from '../../shared/text/invisible';

const theme = EditorView.theme({
  '&': { fontSize: '12px', color: 'var(--text)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '18px', fontVariantLigatures: 'none' },
  '.cm-content': { padding: '8px 0', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 12px' },
  '.cm-gutters': { background: 'none', border: 'none', color: 'var(--text-faint)' },
  '.cm-foldGutter': { marginRight: '-10px', paddingLeft: '4px' },
  '.cm-foldPlaceholder': { background: 'var(--bg-hover)', border: 'none', color: 'var(--text-muted)' },
  '.cm-specialChar': { color: 'var(--flag)', background: 'var(--flag-soft)' },
  '.cm-tooltip': { background: 'var(--bg-raised)', border: '1px solid var(--border-strong)' },
});

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--code-key)' },
  { tag: tags.string, color: 'var(--code-string)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--code-literal)' },
  { tag: [tags.separator, tags.brace, tags.squareBracket], color: 'var(--text-muted)' },
]);

const invisibleCharacters = highlightSpecialChars({
  addSpecialChars: /[\p{Cf}\p{Default_Ignorable_Code_Point}]/u,
  render: (code) =>
    Object.assign(document.createElement('span'), {
      className: 'cm-specialChar',
      textContent: code === 0xfe0f ? '' : revealInline(String.fromCodePoint(code)),
    }),
});

export const codeLook: Extension = [
  theme,
  syntaxHighlighting(colours),
  invisibleCharacters,
  EditorView.lineWrapping,
];
