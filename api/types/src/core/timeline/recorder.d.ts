import type { NodeId } from "../session/nodes.ts";
import { Signal } from "../signal.ts";
import type { TimelineContext } from "./context.ts";
import type { StepRequest } from "./types.ts";
/** Logs checkpoints and steps while the agent works. */
export declare class Recorder {
  #private;
  /** Something that should have been recorded was not. */
  readonly problem: Signal<string>;
  readonly waitChanged: Signal<void>;
  constructor(context: TimelineContext);
  get waiting(): boolean;
  checkpoint(id: NodeId): void;
  step<T>(request: StepRequest, run: () => Promise<T>): Promise<T>;
  /** Lets commands run unrecorded for as long as there is no snapshot to be had. */
  runUnrecorded(): void;
  background(title: string): () => void;
  /** Logs what background commands have changed so far, so that each prompt gets its own share of it. */
  sliceBackground(): void;
  /** Ends the steps that a dead process left open, with the files as they are now. */
  mendSteps(): void;
  /** Resolves once every step that has run is logged. */
  flush(): Promise<void>;
  /** Resolves once every checkpoint's snapshot is logged too. */
  snapshotsLogged(): Promise<void>;
  endTurn(): Promise<void>;
  /** `patienceMs` limits the wait for the first snapshot, which the next launch would carry on. */
  close(patienceMs: number): Promise<void>;
}
