import { revealInline } from '../../shared/text/invisible';

/** A scope goes unless the name after it says nothing, as in `@playwright/mcp`. */
const DROPPABLE_SCOPE = /^@[\w.-]+\/(?!(?:mcp|server|mcp-server|cli)$)/;

/** For narrow places, where packages of one scope would all be cut to the same text. */
export function shortLabel(label: string): string {
  return revealInline(label.replace(DROPPABLE_SCOPE, ''));
}
