export type { Inventory, RetentionPolicy, StoredSession, Vote } from "./types.ts";
