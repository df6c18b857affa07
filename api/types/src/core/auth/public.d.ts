export { Keys } from "./keys.ts";
export { askForKey } from "./welcome.ts";
