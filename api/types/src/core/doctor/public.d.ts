import type { App } from "../plugins/app.ts";
import type { RichLine } from "../plugins/ui-api.ts";
/** What `timeloom doctor` prints, about the running program. */
export declare function doctorReport(app: App): Promise<RichLine[]>;
