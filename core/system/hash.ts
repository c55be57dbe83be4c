import type * as crypto from 'node:crypto';

let loaded: typeof crypto | undefined;

/** Loading it takes a tenth of a command's time, and most commands hash nothing. */
export const loadCrypto = (): typeof crypto => (loaded ??= require('node:crypto') as typeof crypto);

export const isCryptoLoaded = (): boolean => loaded !== undefined;

export const sha256 = (text: string): string => loadCrypto().hash('sha256', text);
