import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { withUnixLineEnds } from '../text/format';

export const markOn = (bytes: Uint8Array): string | undefined => getBOMEncoding(bytes) ?? undefined;

export const decode = (bytes: Buffer): string => withUnixLineEnds(legacyHookDecode(bytes));
