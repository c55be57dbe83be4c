import { kindOf, locateProject, openProject, StudioError, type Availability, type Catalog } from '../../core';
import type { Command, Invocation } from '../command';
import { inputsOf } from '../flag-values';
import { projectCatalog, withoutDisabled } from '../project';
import { promptReport, render } from '../prompt';
import { groupedTable } from '../table';

export const workflow: Command = {
  name: 'workflow',
  usage: '<id> [objective…]',
  summary: "Print a workflow's prompt. Writes nothing.",
  words: [1, Infinity],
  options: ['role', 'input', 'include-artifact', 'approved-by-user', 'budget', 'language', 'dry-run'],
  async run(invocation) {
    const [id = '', ...objective] = invocation.words;
    const [{ role }, inputs] = [invocation.flags, inputsOf(invocation.flags.input)];
    return promptReport(
      await render(invocation, { kind: 'workflow', id, role, objective: objective.join(' '), inputs }),
    );
  },
};

export const workflowRender: Command = {
  ...workflow,
  name: 'workflow render',
  summary: 'The same as "workflow <id>".',
};

/** `undefined` where there is no one project to judge by, and the workflows can still be listed. */
async function availabilityIn({ files, folder }: Invocation, catalog: Catalog): Promise<Availability | undefined> {
  try {
    const project = await openProject(files, await locateProject(files, folder));
    return await catalog.extras().availabilityOf(project, catalog.all('workflows'));
  } catch (error) {
    if (!(error instanceof StudioError)) throw error;
    return undefined;
  }
}

export const workflowList: Command = {
  name: 'workflow list',
  usage: '',
  summary: 'List the workflows.',
  words: [0, 0],
  options: ['search'],
  async run(invocation) {
    const catalog = await projectCatalog(invocation);
    const { groups: all, notes } = await withoutDisabled(catalog, catalog.workflowsByCategory());
    const typed = invocation.flags.search?.trim();
    const found = typed ? catalog.searchAmong(all.flatMap(({ entries }) => entries))(typed) : undefined;
    const groups = found
      ? [{ title: 'Likeliest first', entries: found }].filter(({ entries }) => entries.length > 0)
      : all;
    if (groups.length === 0) notes.push('No workflow matches. Try other words, or list them all without --search.');
    const availability = invocation.flags.json ? await availabilityIn(invocation, catalog) : undefined;
    return {
      notes,
      text: groupedTable(groups, ({ id, aliases = [], phase, description }) => [
        [id, ...aliases].join(', '),
        phase,
        description,
      ]),
      json: groups
        .flatMap(({ entries }) => entries)
        .map((entry) => {
          const { id, title, description, category, role, phase, aliases = [], inputs, origin, basedOn } = entry;
          const unmet = availability && (availability.get(id) ?? []);
          const launch = {
            kind: kindOf(entry),
            steps: entry.steps?.length ?? 0,
            available: unmet && unmet.length === 0,
            unmet,
          };
          return { id, title, description, category, role, phase, aliases, inputs, origin, basedOn, ...launch };
        }),
    };
  },
};
