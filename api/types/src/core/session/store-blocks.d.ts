import type { ObjectStore } from "../snapshot/store.ts";
import type { InputBlock } from "./content.ts";
/** The block as a log holds it: an image's bytes go to the store. */
export declare function storeImage(block: InputBlock, store: ObjectStore): Promise<InputBlock>;
