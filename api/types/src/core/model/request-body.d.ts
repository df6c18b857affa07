import type { ModelTraits } from "./endpoint.ts";
import { type ModelRequest } from "./provider.ts";
/** The JSON of a request. The same conversation always gives the same prefix. */
export declare function requestBody(request: ModelRequest, model: ModelTraits): string;
