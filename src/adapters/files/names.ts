// A file's name is bytes, and need not be UTF-8. In a string, each non-ASCII byte of such a name is
// represented by a lone surrogate.
import { isUtf8 } from 'node:buffer';
import { readdirSync } from 'node:fs';

const SURROGATES = 0xdc00;
const STRAY_BYTE = /([\udc80-\udcff])/u;

export function nameFrom(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : SURROGATES + byte)).join('');
}

export function bytesOf(text: string): Buffer {
  const parts = text.split(STRAY_BYTE).map((part, index) => {
    const isStray = index % 2 === 1;
    return isStray ? Buffer.of(part.charCodeAt(0) - SURROGATES) : Buffer.from(part);
  });
  return Buffer.concat(parts);
}

/** A path as Node's file functions need it. */
export const onDisk = (path: string): string | Buffer => (path.isWellFormed() ? path : bytesOf(path));

export function namesInFolder(folder: string): string[] {
  return readdirSync(onDisk(folder), 'buffer').map(nameFrom);
}

/** The fields of git's `-z` output. */
export function splitFields(output: Buffer): string[] {
  if (isUtf8(output)) return output.toString().split('\0').filter(Boolean);
  const fields = output.toString('latin1').split('\0').filter(Boolean);
  return fields.map((field) => nameFrom(Buffer.from(field, 'latin1')));
}

/** Input for a git command that takes `-z`. */
export const joinFields = (fields: readonly string[]) =>
  bytesOf(fields.map((field) => `${field}\0`).join(''));
