import { JsonFile } from '../diagnostics/json-file';
import { checkPlan } from '../plans/check-plan';
import { planFormat } from '../plans/plan-file';
import { PLAN_PATH } from '../project/studio-files';
import { hasStudioFiles } from './check';
import type { Validation } from './validate';

/** What an editor shows. Old runs keep their plans, so only those among `openFiles` are checked. */
export async function asInEditor(validation: Validation, openFiles: readonly string[]): Promise<Validation> {
  const { subject } = validation;
  if (!subject) return validation;
  const { root: folder, game, catalog } = subject;
  const runIds = new Set(openFiles.flatMap((file) => PLAN_PATH.exec(file)?.[1] ?? []));
  const check = async (id: string) =>
    checkPlan(await JsonFile.read(folder, planFormat(id)), { catalog, project: { folder, game } });
  const plans = await Promise.all([...runIds].map(check));
  // Nobody asked for a validation, so a project or a branch without a studio has no problems.
  const ofStudio = hasStudioFiles(subject) ? validation.diagnostics : [];
  const diagnostics = [...ofStudio, ...plans.flatMap((plan) => plan.diagnostics())];
  return { ...validation, subject: { ...subject, plans }, diagnostics };
}
