/**
 * Says that this process has the store open. An open store may hand out any object that it has seen, so packs are
 * deleted only while nobody else has had it open since before the sweep read the logs.
 */
export declare class Lease {
  #private;
  private constructor();
  static take(dir: string): Promise<Lease>;
  /** A token for `ifStillAlone`, or undefined if the store is open elsewhere. */
  alone(): string | undefined;
  /** Runs `remove`, with newcomers held off, unless someone has opened the store since `alone` gave the token. */
  ifStillAlone(token: string, remove: () => void): Promise<boolean>;
  release(): void;
}
