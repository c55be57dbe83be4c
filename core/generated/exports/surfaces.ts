import type { OpenStudio } from '../../studio/open-studio';
import { StudioError } from '../../studio-error';
import { rendition } from '../markers';
import { gameSource, type Surface } from '../surfaces';
import { REFERENCES_FOLDER } from '../../project/studio-files';
import { briefFor } from './brief';
import { agentText, skillText } from './formats';
import { instructions } from './instructions';
import { exportFile, exportLabel, exportName, type Export } from './places';

export async function exportSurface(studio: OpenStudio, wanted: Export): Promise<Surface> {
  const brief = await briefFor(studio, wanted, gameSource(studio), await studio.root.spelled(REFERENCES_FOLDER));
  const { title, description } = brief.workflow ?? brief.role;
  const exported = {
    name: exportName(wanted.id),
    description: description ? `${title}: ${description}` : title,
    instructions: instructions(brief),
  };
  const body = brief.workflow ? skillText(exported) : agentText(exported, brief.role.effort);
  return { file: exportFile(wanted), isExport: true, ...rendition(exportLabel(wanted), body, () => body) };
}

/** An entry that is broken or gone must not stop the other files, nor take its own away. */
export function surfaceOrReason(studio: OpenStudio, wanted: Export): Promise<Surface | string> {
  return exportSurface(studio, wanted).catch((error: unknown) => {
    if (!(error instanceof StudioError)) throw error;
    return error.message;
  });
}
