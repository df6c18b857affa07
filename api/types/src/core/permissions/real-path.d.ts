export declare function isWithin(folder: string, path: string): boolean;
/**
 * Where an absolute path really leads, even if it, or the target of its link, does not exist yet.
 * A `..` is taken after the links before it, as the kernel takes it.
 */
export declare function realPath(path: string, linksLeft?: number): string;
