import { MarkupKind, type Location as LspLocation } from 'vscode-languageserver/node';
import { definitionsAt, hoverAt, jsonFileAt, referencesAt, renameAt, type Location } from '../../core';
import type { Analysis } from '../analysis';
import { toWorkspaceEdit } from '../edits';
import { answer } from '../requests';
import type { Workspace } from '../workspace';

/** So that a user's text cannot become a link, an image or an icon. */
const asText = (text: string) =>
  text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>!#|~$&@]|:(?=\/\/)|(?<=www)\./gi, '\\$&');

function toLocations(analysis: Analysis, locations: readonly Location[]): Promise<LspLocation[]> {
  return Promise.all(
    locations.map(async ({ source, span }) => {
      const file = await analysis.editorFile(source.file);
      return { uri: file.uri, range: file.rangeOf(source, span) };
    }),
  );
}

export function serveNavigation(workspace: Workspace): void {
  const { connection } = workspace;
  connection.onHover(({ textDocument, position }) =>
    answer(workspace, textDocument, async ({ subject, source, file }) => {
      const hover = await hoverAt(subject, source, file.offsetAt(source, position));
      if (!hover) return null;
      const takesMarkdown = workspace.capabilities.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown);
      const paragraphs = takesMarkdown
        ? [`**${asText(hover.title)}**`, ...hover.lines.map(asText)]
        : [hover.title, ...hover.lines];
      return {
        contents: { kind: takesMarkdown ? MarkupKind.Markdown : MarkupKind.PlainText, value: paragraphs.join('\n\n') },
        range: file.rangeOf(source, hover.span),
      };
    }),
  );
  connection.onDefinition(({ textDocument, position }) =>
    answer(workspace, textDocument, async ({ analysis, subject, source, file }) =>
      toLocations(analysis, await definitionsAt(subject, source, file.offsetAt(source, position))),
    ),
  );
  connection.onReferences(({ textDocument, position, context }) =>
    answer(workspace, textDocument, ({ analysis, subject, source, file }) =>
      toLocations(analysis, referencesAt(subject, source, file.offsetAt(source, position), context.includeDeclaration)),
    ),
  );
  connection.onPrepareRename(({ textDocument, position }) =>
    answer(workspace, textDocument, ({ subject, source, file }) => {
      // Markdown has a rename of its own, which an error from here would hide.
      if (!jsonFileAt(subject, source.file)) return null;
      const { span, name } = renameAt(subject, source, file.offsetAt(source, position));
      return { range: file.rangeOf(source, span), placeholder: name };
    }),
  );
  connection.onRenameRequest(({ textDocument, position, newName }) =>
    answer(workspace, textDocument, async ({ analysis, subject, source, file }) => {
      if (!jsonFileAt(subject, source.file)) return null;
      const edits = await renameAt(subject, source, file.offsetAt(source, position)).to(newName.trim());
      return (await toWorkspaceEdit(workspace, analysis, edits)).edit;
    }),
  );
}
