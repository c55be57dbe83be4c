import { sha256 as inScript } from '@noble/hashes/sha2.js';
import { isCryptoLoaded, sha256 } from './hash';

/** For a few kilobytes, which take less time to hash than Node's crypto module takes to load. */
export const sha256OfShort = (text: string): string =>
  isCryptoLoaded() ? sha256(text) : Buffer.from(inScript(Buffer.from(text))).toString('hex');
