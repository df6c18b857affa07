import type { SessionUi } from "../plugins/ui-api.ts";
import type { Keys } from "./keys.ts";
/** Asks for a key until one is stored or the user gives up. */
export declare function askForKey(ui: SessionUi, keys: Keys): Promise<boolean>;
/** The first screen when there is no key. On "demo" the caller starts the tour. */
export declare function welcome(ui: SessionUi, keys: Keys): Promise<"stored" | "demo" | "skipped">;
