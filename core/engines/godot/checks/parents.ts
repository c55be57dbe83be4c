import type { Span } from '../../../diagnostics/diagnostic';
import type { GameFile, GameView, Problem, Rule } from '../../../game-checks/rule';
import { detached } from '../../../text/span';
import { externalOf, type Reference } from './references';
import { sceneIn, spanOf, type Tag } from './scene-file';
import { ownersIn } from './uid-owners';

/** A node whose parent is not one that its own scene has made by then. */
interface Stray {
  name: string;
  /** From the root, which is `''`. Nothing where `parent` is left out or empty, or is given for the root. */
  parent?: string;
  isRoot?: boolean;
  span: Span;
  /** It only changes a node of an instanced scene. */
  isOverride?: boolean;
  /** Since 4.6, Godot finds a renamed parent by this. */
  parentId?: string;
}

interface Tree {
  rootName: string;
  /** Paths and unique IDs, each between line ends: one string is cheap to keep, and they are seldom asked for. */
  nodes: string;
  ids: string;
  /** By the node's path. An inherited scene has one at the root. */
  instances: Map<string, Reference | undefined>;
  strays: Stray[];
}

const tidy = (path: string) =>
  path === '.'
    ? ''
    : path
        .split('/')
        .filter((step) => step !== '' && step !== '.')
        .join('/');

// The editor writes none of these: nodes that the engine names, unique names, and steps upward.
const BEYOND_US = /[@%:]|(?:^|\/)\.\.(?:\/|$)|^\//;

function scan(file: GameFile): Tree | undefined {
  const externals = new Map<string | undefined, Tag>();
  const [made, ids, strays] = [new Set<string>(), [] as string[], [] as Stray[]];
  const instances: Tree['instances'] = new Map();
  let rootName: string | undefined;
  for (const tag of sceneIn(file).tags) {
    if (tag.kind === 'ext_resource') externals.set(tag.fields.id?.text, tag);
    if (tag.kind !== 'node') continue;
    const { parent, type, instance, instance_placeholder, unique_id, parent_id_path } = tag.fields;
    const name = tag.fields.name?.text ?? '';
    const isRoot = rootName === undefined;
    const above = made.has(parent?.text ?? '') ? (parent?.text ?? '') : tidy(parent?.text ?? '');
    const isOverride = !type && !instance && !instance_placeholder;
    if (isRoot ? parent : !parent?.text) strays.push({ name: detached(name), isRoot, span: spanOf(parent ?? tag) });
    else if (parent && !made.has(above) && !BEYOND_US.test(parent.text)) {
      const parentId = parent_id_path && detached(parent_id_path.text);
      strays.push({ name: detached(name), parent: detached(above), span: spanOf(parent), isOverride, parentId });
    }
    rootName ??= detached(name);
    const path = isRoot ? '' : `${above && `${above}/`}${name}`;
    if (isRoot || !isOverride) made.add(path);
    if (unique_id) ids.push(unique_id.text);
    const source = instance && externals.get(instance.text);
    if (instance || instance_placeholder) instances.set(detached(path), source && externalOf(source, file.path));
  }
  if (rootName === undefined) return undefined;
  return { rootName, nodes: ['', ...made, ''].join('\n'), ids: ['', ...ids, ''].join('\n'), instances, strays };
}

/** Looks for nodes through instanced and inherited scenes. What we cannot read, such as a model, may have any node. */
function searchIn(game: GameView, trees: ReadonlyMap<string, Tree>) {
  const known = new Map<Tree, { nodes: Set<string>; answers: Map<string, boolean> }>();
  function knownOf(tree: Tree) {
    const entry = known.get(tree) ?? { nodes: new Set(tree.nodes.split('\n')), answers: new Map<string, boolean>() };
    known.set(tree, entry);
    return entry;
  }
  function treeOf(source: Reference | undefined): Tree | undefined {
    const holders = ownersIn(game).paths.get(source?.uid ?? '') ?? [];
    return holders.length > 1 ? undefined : trees.get(holders[0] ?? source?.path ?? '');
  }
  const makes = (tree: Tree, path: string) => knownOf(tree).nodes.has(path);
  function mayInherit(tree: Tree, path: string): boolean {
    const { answers } = knownOf(tree);
    const answer = answers.get(path);
    if (answer !== undefined) return answer;
    // This stands while we look, which ends the search in scenes that instance each other.
    answers.set(path, true);
    for (let cut = 0; cut !== -1; cut = path.indexOf('/', cut + 1)) {
      const holder = path.slice(0, cut);
      if (!tree.instances.has(holder)) continue;
      const [inner, rest] = [treeOf(tree.instances.get(holder)), path.slice(cut && cut + 1)];
      if (!inner || makes(inner, rest) || mayInherit(inner, rest)) return true;
    }
    answers.set(path, false);
    return false;
  }
  return { makes, mayInherit };
}

function* judge(game: GameView, trees: ReadonlyMap<string, Tree>): Iterable<Problem> {
  const { makes, mayInherit } = searchIn(game, trees);
  let ids: Set<string> | undefined;
  const hasId = (id: string) => (ids ??= new Set([...trees.values()].flatMap((tree) => tree.ids.split('\n')))).has(id);
  for (const [file, tree] of trees)
    for (const { name, parent, isRoot, span, isOverride, parentId } of tree.strays) {
      const problem = { file, code: 'godot.missing_parent', severity: 'error', span, subject: parent ?? name } as const;
      if (parent === undefined) {
        const message = isRoot
          ? `${name} is the scene's first node, which must be its root. Remove its parent, or put the root above it.`
          : `${name} has no parent, and a scene has only one root. Give it one: parent="." is the root.`;
        yield { ...problem, message };
        continue;
      }
      if (mayInherit(tree, parent) || (parentId && hasId(parentId))) continue;
      const below = `${parent}/`.startsWith(`${tree.rootName}/`) ? parent.slice(tree.rootName.length + 1) : undefined;
      if (makes(tree, parent))
        yield { ...problem, message: `${name} comes before its parent, ${parent}. Move it below that node.` };
      else if (below !== undefined && !isOverride && makes(tree, below)) {
        const text = below || '.';
        const message = `A parent's path leaves out the root's name, so the parent of ${name} must be "${text}".`;
        const fix = /["\\]/.test(text) ? undefined : { title: `Change to "${text}"`, edits: [{ span, text }] };
        yield { ...problem, message, fix };
      } else {
        const step = isOverride
          ? 'Godot drops these changes to it. Correct the path, or remove the entry.'
          : "Give the parent's path from the root, or restore that node.";
        const message = `The parent of ${name}, ${parent}, is not in this scene or one that it instances. ${step}`;
        yield { ...problem, severity: isOverride ? 'warning' : 'error', message };
      }
    }
}

export const parents: Rule<Tree> = { reads: ['tscn'], scan, judge };
