import type { Catalog } from '../catalog/catalog';
import { idsOf } from '../catalog/entries';
import { applyEdits } from '../changes/plan';
import { addNew } from '../collections';
import { PREFIX } from '../custom/prefix';
import type { Edit, Source } from '../diagnostics/diagnostic';
import { addItems, removeValue, setFields } from '../diagnostics/json-edits';
import type { Engine } from '../engines/engine';
import type { StudioState } from '../project/studio-state';

export const ROSTERS = ['roles', 'activeRoles', 'workflows'] as const;
export type Roster = (typeof ROSTERS)[number];

// Each removal reads the file again.
const MAX_REMOVED = 100;

interface Setting {
  catalog: Catalog;
  game?: { engine: Engine };
  state: Pick<StudioState, 'mode' | Roster>;
}

export function rolesOf({ catalog, game }: Setting) {
  return catalog.builtIn('roles').filter(({ engine }) => !engine || engine === game?.engine.id);
}

/** The built-in IDs that each of `studio.json`'s lists must hold. */
export function expectedRosters(studio: Setting): Record<Roster, string[]> {
  const roles = rolesOf(studio);
  return {
    roles: idsOf(roles),
    activeRoles: idsOf(roles.filter(({ stages }) => stages.includes(studio.state.mode))),
    workflows: idsOf(studio.catalog.builtIn('workflows')),
  };
}

function withListUpdated(source: Source, key: Roster, listed: readonly string[], expected: readonly string[]): string {
  const edit = (text: string, make: (now: Source) => Edit[]) => applyEdits(text, make({ ...source, text }));
  const stays = (id: string) => id.startsWith(PREFIX) || expected.includes(id);
  const absent = expected.filter((id) => !listed.includes(id));
  const seen = new Set<string>();
  const strays = listed.flatMap((id, index) => (addNew(seen, id) && stays(id) ? [] : index));
  if (strays.length > MAX_REMOVED)
    return edit(source.text, (now) => setFields(now, [], { [key]: [...[...seen].filter(stays), ...absent] }));
  const added = absent.length > 0 ? edit(source.text, (now) => addItems(now, [], key, absent)) : source.text;
  return strays.reduceRight((text, index) => edit(text, (now) => removeValue(now, [key, index])), added);
}

/** The text of `studio.json` with these lists put right, item by item, so that their order, comments and custom IDs stay. */
export function withRosters(studio: Setting, source: Source, keys: readonly Roster[] = ROSTERS): string {
  const expected = expectedRosters(studio);
  return keys.reduce(
    (text, key) => withListUpdated({ ...source, text }, key, studio.state[key] ?? [], expected[key]),
    source.text,
  );
}
