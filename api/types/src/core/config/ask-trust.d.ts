import type { RichLine, SessionUi } from "../plugins/ui-api.ts";
import type { Grant } from "./grants.ts";
import type { SettingsStore } from "./store.ts";
/** The grants in full, under the name of each file. */
export declare function describeGrants(grants: readonly Grant[]): RichLine[];
/** Asks about what waits for trust, if anything does. Gives true if the user trusted it: plugins then need a reload. */
export declare function askTrust(settings: SettingsStore, ui: Pick<SessionUi, "select">): Promise<boolean>;
/** A line for runs that cannot ask, or undefined if nothing waits for trust. */
export declare function untrustedNotice(settings: SettingsStore): string | undefined;
