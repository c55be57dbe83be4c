/** Not `toLocaleString`, whose first call loads locale data and outlasts a whole render. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** At most `length` code units, and never half of a character. */
export const headOf = (text: string, length: number): string => text.slice(0, length).replace(/[\ud800-\udbff]$/, '');

/** Keeps a name from a user's file to one short line, so that it cannot pass for prompt structure. */
export function oneLine(text: string, limit = 200): string {
  // oxlint-disable-next-line no-control-regex
  const flat = text.replace(/[\s\u0000-\u001f\u007f-\u009f]+/g, ' ').trim();
  return flat.length > limit ? `${headOf(flat, limit - 1)}…` : flat;
}

export function listSome(values: readonly string[], limit: number, separator = ', '): string {
  const rest = values.length - limit;
  return values.slice(0, limit).join(separator) + (rest > 0 ? `${separator}and ${formatCount(rest)} more` : '');
}

/** For names from a user's files. */
export const listNames = (names: readonly string[], limit = 5): string =>
  listSome(
    names.map((name) => oneLine(name)),
    limit,
  );

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function withUnixLineEnds(text: string): string {
  // Only with a `$` does V8 write the result in one piece. Otherwise each line of a large file is an object to collect.
  return text.includes('\r') ? text.replace(/\r(\n)/g, '$1').replaceAll('\r', '\n') : text;
}

/** A model's or a program's text, without what a terminal would obey. */
export function inert(text: string): string {
  // oxlint-disable-next-line no-control-regex
  return text.replace(/\u001b\[[\d;?]*[a-z]|[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/gi, '');
}

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
