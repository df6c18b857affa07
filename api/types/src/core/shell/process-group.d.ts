/** A detached child and all that it started. It never outlives this process. */
export declare class ProcessGroup {
  #private;
  constructor(leader: number);
  /** Once this has been false the id is never used again, since the system may hand it to another process. */
  get alive(): boolean;
  /** Asks every member to stop, and kills those that have not after a moment. */
  end(): Promise<void>;
  kill(): void;
}
