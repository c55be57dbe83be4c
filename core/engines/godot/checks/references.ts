import type { Span } from '../../../diagnostics/diagnostic';
import type { GameFile } from '../../../game-checks/rule';
import { parentOf } from '../../../text/paths';
import { detached } from '../../../text/span';
import { placedStringsIn } from '../config-file';
import { sceneIn, spanOf, type Tag, type Value } from './scene-file';
import { isSettings, settingsIn } from './settings';
import { canonicalUid } from './uid-text';

/** A file that another one names. It has a path, a UID or both. */
export interface Reference {
  /** From the game's folder. */
  path?: string;
  uid?: string;
  span: Span;
  /** Godot never spells a UID this way, so it was not copied from the editor. */
  isMadeUp?: boolean;
  /** Where the UID stands, when it is beside a path. */
  uidSpan?: Span;
  /** `load`: the file fails to load without it. `run`: a call fails, if it is reached. `hint`: it may never be opened. */
  need: 'load' | 'run' | 'hint';
  /** The extensions that it can have, where a UID alone names it. */
  kinds?: readonly string[];
}

export const SCENES = ['tscn', 'scn'];
const UNTIDY = /\\|\/\/|::|(?:^|\/)\.{1,2}(?:\/|$)|^\/|\/$/;

/** As Godot resolves it. Nothing for `user://`, an absolute path, or one that leaves the game. */
export function resolvePath(written: string, folder: string): string | undefined {
  const isRooted = written.startsWith('res://');
  if (!isRooted && /^$|^[/\\]|^[^/]*:(?!:)/.test(written)) return undefined;
  const path = isRooted ? written.slice('res://'.length) : `${folder && `${folder}/`}${written}`;
  if (!UNTIDY.test(path)) return path;
  const steps: string[] = [];
  for (const step of (path.split('::')[0] ?? '').split(/[/\\]/)) {
    if (step === '..' && steps.pop() === undefined) return undefined;
    if (step !== '..' && step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

/** `folder` is what a relative path starts from. */
export function referenceTo(
  value: Value,
  folder: string,
  need: Reference['need'],
  kinds?: readonly string[],
): Reference | undefined {
  const text = detached(value.text);
  const span = spanOf(value);
  if (text.startsWith('uid://')) {
    const uid = canonicalUid(text);
    return { uid: uid ?? text, isMadeUp: uid !== text, span, need, kinds };
  }
  const path = resolvePath(text, folder);
  return path ? { path, span, need } : undefined;
}

export function externalOf({ fields: { path, uid } }: Tag, file: string): Reference | undefined {
  const reference = path && referenceTo(path, parentOf(file), 'load');
  if (!reference?.path || !uid) return reference;
  reference.uid = canonicalUid(detached(uid.text));
  reference.uidSpan = spanOf(uid);
  return reference;
}

// Any other path in a property or a setting may well be where something is to be written.
const LOADABLE = /^uid:\/\/\w+$|^res:\/\/[^*%{]*\.(?:tscn|scn|gd|cs)$/;
const PROSE = /text$|tooltip|description|^current_|^resource_name$/;

export function referencesInScene(file: GameFile): (Reference | undefined)[] {
  const { tags, paths } = sceneIn(file);
  const found = [];
  for (const tag of tags) {
    if (tag.kind === 'ext_resource') found.push(externalOf(tag, file.path));
    const placeholder = tag.fields.instance_placeholder;
    if (placeholder) found.push(referenceTo(placeholder, '', 'run', SCENES));
  }
  for (const value of paths)
    if (LOADABLE.test(value.text) && !PROSE.test(value.key)) found.push(referenceTo(value, '', 'hint'));
  return found;
}

const LOADED_AT_START =
  /^(?:application\/(?:run\/main_scene|config\/icon|boot_splash\/image)|editor_plugins\/enabled|gui\/theme\/custom(?:_font)?|display\/mouse_cursor\/custom_image)(?:\.|$)|^autoload\//;
// Godot 4 renamed these. An upgraded game often keeps the old ones, which nothing reads.
const LOADED_BY_3 = /^(?:locale\/translations|rendering\/environment\/default_environment)(?:\.|$)/;
const LOADED_BY_4 =
  /^(?:internationalization\/locale\/translations|rendering\/environment\/defaults\/default_environment)(?:\.|$)/;
const PICTURES = 'png svg jpg jpeg webp bmp tga exr hdr'.split(' ');
const OPTIONAL = /^application\/config\/\w+_native_icon$|^audio\/(?:buses\/)?default_bus_layout$/;

function kindsFor(key: string): string[] | undefined {
  if (key.startsWith('autoload/')) return [...SCENES, 'gd', 'cs'];
  if (/^application\/(?:config\/icon|boot_splash)/.test(key)) return PICTURES;
  return key.startsWith('application/run/main_scene') ? SCENES : undefined;
}

function referenceInSetting(key: string, value: Value, isOld: boolean): Reference | undefined {
  const { text, offset, length } = value;
  // Up to 3.2, a plug-in is listed by the name of its folder.
  if (key === 'editor_plugins/enabled' && /^[^/:]+$/.test(text))
    return { path: detached(`addons/${text}/plugin.cfg`), span: spanOf(value), need: 'hint' };
  if (LOADED_AT_START.test(key) || (isOld ? LOADED_BY_3 : LOADED_BY_4).test(key)) {
    const named = text.startsWith('*') ? { text: text.slice(1), offset: offset + 1, length: length - 1 } : value;
    return referenceTo(named, '', 'load', kindsFor(key));
  }
  if (key === `${isOld ? '' : 'internationalization/'}locale/translation_remaps`) {
    const locale = /:[\w-]+$/.exec(text)?.[0].length ?? 0;
    return referenceTo({ text: text.slice(0, text.length - locale), offset, length: length - locale }, '', 'hint');
  }
  const isWanted = OPTIONAL.test(key) ? text !== 'res://default_bus_layout.tres' : LOADABLE.test(text);
  return isWanted && !PROSE.test(key) ? referenceTo(value, '', 'hint') : undefined;
}

export function referencesInSettings(file: GameFile): (Reference | undefined)[] {
  const { path, text } = file;
  const isPlugin = /^addons\/.*\/plugin\.cfg$/.test(path);
  const found: (Reference | undefined)[] = [];
  if (!isPlugin && !isSettings(path)) return found;
  const isOld = /^config_version ?= ?[34]$/m.test(text);
  for (const { key, written, start } of settingsIn(file)) {
    if (isPlugin ? key !== 'plugin/script' : key.startsWith('input/') || !written.includes('"')) continue;
    // What an add-on keeps in a dictionary is its own affair.
    if (written.trimStart().startsWith('{') && !key.endsWith('translation_remaps')) continue;
    for (const string of placedStringsIn(written)) {
      const value = { ...string, offset: start + string.offset };
      found.push(isPlugin ? referenceTo(value, parentOf(path), 'load') : referenceInSetting(key, value, isOld));
    }
  }
  return found;
}
