import vscode = require('vscode');

export function createView<T>(id: string, options: vscode.TreeViewOptions<T>): vscode.TreeView<T> {
  const view = vscode.window.createTreeView(id, options);
  // VS Code sizes a collapsed view as it opens, but makes its tree just after, which then has no room for a row until a
  // timer of two seconds. Setting the message sizes it again. The listener is disposed of with the view.
  view.onDidChangeVisibility(({ visible }) => {
    if (visible) view.message = view.message ?? '';
  });
  return view;
}
