export declare function touchedFile(storeDir: string, folder: string): string;
/** The paths that file tools have touched, which are captured whatever the rules say. */
export declare class Touched {
  #private;
  constructor(storeDir: string, folder: string);
  /** Whether the path is new here. */
  add(path: string): boolean;
  /** The names in a folder that were touched, or that hold something that was. */
  namesIn(folder: string): ReadonlySet<string>;
  /** Remembers, for later launches, a path that the rules alone would leave out. */
  save(path: string): void;
}
