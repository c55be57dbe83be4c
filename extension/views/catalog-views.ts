import vscode = require('vscode');
import { glanceAt, StudioError, type Catalog, type Entry, type Grouped } from '../../core';
import { plain } from '../plain-text';
import { gameLabel } from '../questions/pick-game';
import type { Studio } from '../studio';
import { KnownAvailability } from './availability';
import { createView } from './create-view';
import { GroupNode, markDisabled, roleNode, workflowNode, type EntryNode } from './nodes';
import { Refresh } from './refresh';

interface Situation extends Partial<Awaited<ReturnType<typeof glanceAt>>> {
  root?: string;
  description?: string;
  message?: string;
}

async function situation(studio: Studio): Promise<Situation> {
  const location = await studio.games.current();
  if (!location)
    return { message: `${(await studio.games.all()).length} games are open. Open a file of one, or use Select game.` };
  const description = [gameLabel(studio, location), location.game?.engine.title].filter(Boolean).join(' · ');
  try {
    const message = location.game
      ? undefined
      : 'No Godot, Unity or Unreal project was found. Prompts render without engine facts.';
    return { ...(await glanceAt(studio.files, location)), root: location.root, description, message };
  } catch (error) {
    if (!(error instanceof StudioError)) throw error;
    return { description, message: plain(`${error.message} ${error.nextStep}`) };
  }
}

interface Content<T> {
  groups(catalog: Catalog, now: Situation): Grouped<T>[];
  nodes(catalog: Catalog, now: Situation): (entry: T) => EntryNode;
  /** The main view: its groups start open, and it names the game. */
  leads?: boolean;
}

async function groupNodes<T extends Entry>(
  catalog: Catalog,
  content: Content<T>,
  now: Situation,
): Promise<GroupNode[]> {
  const groups = content.groups(catalog, now);
  const disabled = await catalog.disabled(groups.flatMap(({ entries }) => entries));
  const nodeOf = content.nodes(catalog, now);
  return groups.map((group) => {
    const nodes = group.entries.map((entry) => markDisabled(nodeOf(entry), disabled.get(entry)));
    return new GroupNode(group, nodes, content.leads === true);
  });
}

/** Empty when no folder is open, which is when VS Code shows the welcome content. */
function catalogView<T extends Entry>(
  studio: Studio,
  id: string,
  refresh: Refresh,
  content: Content<T>,
): vscode.Disposable {
  const view: vscode.TreeView<GroupNode | EntryNode> = createView<GroupNode | EntryNode>(id, {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: refresh.event,
      getTreeItem: (node) => node,
      async getChildren(parent) {
        if (parent) return parent instanceof GroupNode ? parent.children : [];
        refresh.watch();
        const now = (await studio.games.all()).length > 0 ? await situation(studio) : undefined;
        const catalog = await studio.catalog(now?.root);
        const trouble = catalog.additions?.trouble();
        if (content.leads)
          Object.assign(view, {
            description: now?.description,
            message: trouble ? plain(trouble.message) : now?.message,
          });
        return now ? groupNodes(catalog, content, now) : [];
      },
    },
  });
  return view;
}

export function registerViews(studio: Studio): vscode.Disposable[] {
  const refresh = new Refresh(studio);
  const availability = new KnownAvailability(studio, () => refresh.fire());
  return [
    refresh,
    availability,
    catalogView(studio, 'gameStudio.workflows', refresh, {
      groups: (catalog) => catalog.workflowsByCategory(),
      nodes(catalog, { root }) {
        const unmet = availability.at(root);
        return (workflow) => workflowNode(catalog, workflow, unmet);
      },
      leads: true,
    }),
    catalogView(studio, 'gameStudio.roles', refresh, {
      groups: (catalog, { engine }) => catalog.rolesByGroup(engine),
      nodes:
        (catalog, { stage }) =>
        (role) =>
          roleNode(catalog, role, stage),
    }),
  ];
}
