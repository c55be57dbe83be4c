import type { Board } from '../board/board';
import { openGit } from '../board/open-git';
import type { Workflow } from '../catalog/entries';
import { remotesOf } from '../cloud/remote';
import { findDocuments, isOutline } from '../project/documents';
import type { Project } from '../project/project';
import type { Need } from '../schema/vocabulary';
import { activeSprint } from '../sprints/sprint-store';
import { StudioError } from '../studio-error';
import { oneLine } from '../text/format';

// An engine's own template starts a project with a scene and a script or two.
const MAX_STARTING_SOURCES = 3;

export interface Unmet {
  need: Need;
  reason: string;
  nextStep: string;
}

/** By ID, for just the workflows that cannot be launched. */
export type Availability = Map<string, Unmet[]>;

type Place = { board: Board; project: Project };
type Lack = [reason: string, nextStep: string] | false;

async function lacksDesign({ folder, game }: Project): Promise<Lack> {
  const documents = await findDocuments(folder, game);
  const { paths, passedOver } = documents.find('design');
  for (const path of [...paths, ...passedOver]) {
    const read = await folder.read(path);
    if (read.status === 'read' && read.text.trim() !== '' && !isOutline(read.text)) return false;
  }
  const [blank, office] = [paths[0], documents.findUnreadable('design')];
  const lead = 'It needs a design document';
  if (office) return [`${lead}, and no prompt can quote ${oneLine(office)}.`, 'Export it as Markdown or text.'];
  return blank
    ? [`${lead}, and ${oneLine(blank)} has no text to go by.`, 'Fill it in.']
    : [`${lead}.`, 'Write one, such as docs/gdd.md.'];
}

const RULES: Record<Need, (place: Place) => Lack | Promise<Lack>> = {
  game: ({ project }) =>
    project.game?.path === undefined && [
      'It needs a Godot, Unity or Unreal project.',
      "Open the game's folder, or set up the studio, which can make one.",
    ],
  'empty-project': ({ project }) =>
    (project.game?.sources.length ?? 0) > MAX_STARTING_SOURCES && [
      'It needs a new or empty project, and this one has scripts and scenes.',
      'Start a new game in a folder of its own.',
    ],
  git: ({ project }) => !project.inGit && ['It needs a git repository.', 'Run "git init" in the project.'],
  async 'github-remote'({ board }) {
    const [git, lead] = [await openGit(board), 'It needs a git remote on GitHub'];
    if ('cause' in git) return [`${lead}, and ${git.cause}.`, git.remedy];
    return (await remotesOf(git)).length === 0 && [`${lead}.`, 'Add one with "git remote add".'];
  },
  'design-document': ({ project }) => lacksDesign(project),
  'test-framework': ({ project }) =>
    !project.game?.tests && ['It needs a test framework.', 'Add one to the game first.'],
  'active-sprint': async ({ board }) =>
    !(await activeSprint(board)) && ['It needs an active sprint.', 'Create a sprint, and start it.'],
};

async function judge(place: Place, need: Need): Promise<Unmet[]> {
  try {
    const lack = await RULES[need](place);
    return lack ? [{ need, reason: lack[0], nextStep: lack[1] }] : [];
  } catch (error) {
    if (!(error instanceof StudioError)) throw error;
    return [{ need, reason: oneLine(error.message, 400), nextStep: error.nextStep }];
  }
}

const needsOf = ({ needs = [], kind }: Workflow): Need[] => [
  ...new Set<Need>(kind === 'sprint' ? [...needs, 'active-sprint'] : needs),
];

/** Each rule is tried once, and only if one of the workflows has it. */
export async function unavailable(place: Place, workflows: readonly Workflow[]): Promise<Availability> {
  const needs = [...new Set(workflows.flatMap(needsOf))];
  const unmet = (await Promise.all(needs.map((need) => judge(place, need)))).flat();
  const own = (workflow: Workflow) => needsOf(workflow).flatMap((need) => unmet.filter((each) => each.need === need));
  return new Map(
    workflows.map((workflow) => [workflow.id, own(workflow)] as const).filter(([, all]) => all.length > 0),
  );
}
