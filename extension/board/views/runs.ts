import {
  awaitsUser,
  describeFailure,
  describeProblem,
  hasPlan,
  isStray,
  isUndone,
  isUsers,
  mayBeTheSandbox,
  nameOf,
  outcomeOfRun,
  parentOf,
  plural,
  remarksOnChange,
  runRows,
  straysFirst,
  verbFor,
  type Failure,
  type FileChange,
  type ReviewFinding,
  type RunProblem,
  type RunRecord,
} from '../../../core';
import { fileIn } from '../../tabs';
import { rangeOf } from '../findings';
import type { Picture } from '../picture';
import { treeOf } from '../tree-of';
import { BoardNode, moreNode, paged, STATUS_ICONS, type Icon } from './nodes';

const CHANGE_ICONS = {
  added: ['diff-added', 'gitDecoration.addedResourceForeground'],
  changed: ['diff-modified', 'gitDecoration.modifiedResourceForeground'],
  deleted: ['diff-removed', 'gitDecoration.deletedResourceForeground'],
} satisfies Record<string, Icon>;

export const canRevert = (change: FileChange): boolean =>
  !change.undone && change.by !== 'user' && change.by !== 'both';

function changeIcon(change: FileChange): Icon {
  if (change.undone) return STATUS_ICONS.undone;
  if (isUsers(change)) return ['person'];
  return isStray(change) ? STATUS_ICONS.blocked : CHANGE_ICONS[verbFor(change)];
}

function changeNode(project: string, record: RunRecord, change: FileChange): BoardNode {
  const { path, undone } = change;
  const isSettled = !record.activity && !record.pruned;
  const remarks = remarksOnChange(record, change);
  return new BoardNode(
    { project, run: record.id, file: path },
    {
      id: `run/${record.id}/file/${path}`,
      label: nameOf(path),
      description: [parentOf(path), remarks].filter(Boolean).join(' · '),
      icon: changeIcon(change),
      traits: ['change', isSettled && canRevert(change) && 'undoable', isSettled && undone && 'redoable'],
      rows: [['', `${path} was ${verbFor(change)}${remarks && ` (${remarks})`}`]],
      click: 'showChanges',
    },
  );
}

function opening(node: BoardNode, tree: string, file: string, line: number | null): BoardNode {
  node.command = {
    command: 'vscode.open',
    title: 'Open',
    arguments: [fileIn(tree, file), { selection: rangeOf(line) }],
  };
  return node;
}

function findingNode(
  project: string,
  record: RunRecord,
  { severity, title, detail, file, line }: ReviewFinding,
  finding: number,
): BoardNode {
  const run = record.id;
  const icons = { blocker: STATUS_ICONS.failed, major: STATUS_ICONS.blocked, minor: ['info'] } satisfies Record<
    string,
    Icon
  >;
  const look = {
    id: `run/${run}/finding/${finding}`,
    label: title,
    description: [severity, file && `${file}:${line ?? 1}`].filter(Boolean).join(' · '),
  };
  const node = new BoardNode(
    { project, run, finding },
    { ...look, icon: icons[severity], traits: ['finding'], rows: [['', detail]], click: 'showRun' },
  );
  return file ? opening(node, treeOf(project, record), file, line) : node;
}

function problemNode(project: string, record: RunRecord, problem: RunProblem, index: number): BoardNode {
  const { severity, message, file, line } = problem;
  const node = new BoardNode(
    { project, run: record.id },
    {
      id: `run/${record.id}/problem/${index}`,
      label: message,
      description: `${file}:${line}`,
      icon: severity === 'error' ? STATUS_ICONS.failed : STATUS_ICONS.blocked,
      rows: [['', describeProblem(problem)]],
    },
  );
  return opening(node, treeOf(project, record), file, line);
}

function failureNode(project: string, record: RunRecord, failure: Failure, index: number): BoardNode {
  const { file, line, test, message, isKnown } = failure;
  const node = new BoardNode(
    { project, run: record.id },
    {
      id: `run/${record.id}/failure/${index}`,
      label: test ?? message,
      description: [[file, line].filter(Boolean).join(':'), isKnown && 'from before'].filter(Boolean).join(', '),
      icon: isKnown ? STATUS_ICONS.blocked : STATUS_ICONS.failed,
      rows: [['', describeFailure(failure)]],
      click: 'showVerification',
    },
  );
  return file ? opening(node, treeOf(project, record), file, line ?? null) : node;
}

function outsideNode(project: string, run: string): BoardNode {
  const label = 'Try outside the sandbox…';
  const node = new BoardNode(
    { project, run },
    {
      id: `run/${run}/outside`,
      label,
      icon: ['unlock'],
      rows: [['', 'Asks again where the verification may run.']],
    },
  );
  node.command = { command: 'gameStudio.verifyGame', title: label, arguments: [project, run] };
  return node;
}

function childrenOf(project: string, record: RunRecord, shown: ReadonlyMap<string, number>): BoardNode[] {
  const { id, status, activity, changes, verification, review } = record;
  const sorted = straysFirst(changes);
  const icon: Icon =
    verification?.outcome === 'passed' ? ['beaker', 'testing.iconPassed'] : ['beaker', 'errorForeground'];
  return [
    ...(record.gameCheck?.problems.map((problem, index) => problemNode(project, record, problem, index)) ?? []),
    ...(verification
      ? [
          new BoardNode(
            { project, run: id },
            {
              id: `run/${id}/verification`,
              label: `Verification: ${verification.outcome.replace('-', ' ')}`,
              description: verification.detail,
              icon,
              click: 'showVerification',
            },
          ),
        ]
      : []),
    ...(verification && !activity && status !== 'cancelled' && mayBeTheSandbox(verification)
      ? [outsideNode(project, id)]
      : []),
    ...(verification?.failures?.map((failure, index) => failureNode(project, record, failure, index)) ?? []),
    ...(review?.findings.map((finding, index) => findingNode(project, record, finding, index)) ?? []),
    ...paged(project, id, sorted, shown, (change) => changeNode(project, record, change)),
  ];
}

function runIcon(record: RunRecord, outcome: string): Icon {
  if (record.activity) return STATUS_ICONS.running;
  if (isUndone(record)) return STATUS_ICONS.undone;
  return STATUS_ICONS[outcome.includes('unverified') ? 'unverified' : record.status];
}

function runNode(project: string, record: RunRecord, isNewest: boolean, shown: ReadonlyMap<string, number>): BoardNode {
  const { id, title, task, activity, changes, pruned, startedAt } = record;
  const [outcome, isSettled] = [outcomeOfRun(record), !activity && !pruned];
  const start = new Date(startedAt);
  const when =
    start.toDateString() === new Date().toDateString()
      ? start.toTimeString().slice(0, 5)
      : start.toDateString().slice(4, 10);
  const node = new BoardNode(
    { project, run: id },
    {
      id: `run/${id}`,
      label: title,
      description: [
        outcome,
        hasPlan(record) && (record.planning?.appliedAt ? 'plan applied' : 'plan to review'),
        changes.length > 0 && plural(changes.length, 'file'),
        task?.id,
        when,
      ]
        .filter(Boolean)
        .join(' · '),
      icon: runIcon(record, outcome),
      traits: [
        'run',
        activity ? 'running' : 'ended',
        changes.length > 0 && 'changed',
        !activity && awaitsUser(record) && 'blocked',
        !activity && record.threadId && 'threaded',
        !activity && record.policy === 'read-only' && record.summary && !hasPlan(record) && 'answered',
        hasPlan(record) && 'planned',
        isSettled && changes.some(canRevert) && 'undoable',
        isSettled && changes.some((change) => isStray(change) && canRevert(change)) && 'strayed',
        isSettled && changes.some(({ undone }) => undone) && 'redoable',
      ],
      rows: runRows(record, 3),
      click: 'showRun',
    },
  );
  const hasChildren =
    changes.length > 0 || record.gameCheck?.problems.length || record.verification || record.review?.findings.length;
  // VS Code remembers a row's state by its ID, and this row had no children while it ran.
  return hasChildren
    ? Object.assign(node, { id: `${node.id}/full` }).holding(() => childrenOf(project, record, shown), isNewest)
    : node;
}

export function runRoots({ root, runs, hasMoreRuns, tasks }: Picture, shown: ReadonlyMap<string, number>): BoardNode[] {
  const open = new Set(tasks?.records.map(({ worktree }) => worktree));
  // A run whose worktree has gone can no more be undone than one that was pruned.
  const asItStands = (record: RunRecord) =>
    record.worktree && !record.activity && !open.has(record.worktree.name) ? { ...record, pruned: true } : record;
  const nodes = runs.map(({ record }, index) => runNode(root, asItStands(record), index === 0, shown));
  return hasMoreRuns ? [...nodes, moreNode(root, 'runs', 'Show older runs', runs.length)] : nodes;
}
