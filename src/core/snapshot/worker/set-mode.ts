import { hasCode } from "../../errors.ts";
import { permissions } from "./read-entry.ts";

export interface ModeOf {
  /** The mode that it was made with, if the caller made it. */
  madeWith: number | undefined;
  read(): number;
  write(mode: number): void;
}

/**
 * Sets a mode, and gives the one that then holds. A Windows or network drive may show one mode for all, and ignore or
 * refuse any other. It is known by granting more than a new file was made with.
 */
export function setMode(wanted: number, { madeWith, read, write }: ModeOf): number {
  const found = permissions(read());
  if (found === wanted) return wanted;
  try {
    write(wanted);
  } catch (error) {
    const imposed = madeWith !== undefined && (found & 0o777 & ~madeWith) !== 0;
    if (!imposed || !hasCode(error, "EPERM", "ENOTSUP", "ENOSYS")) throw error;
  }
  return permissions(read());
}
