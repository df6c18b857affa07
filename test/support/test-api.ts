import { expect, onTestFinished } from "vitest";
import { type ApiOptions, ApiServer } from "./api-server.ts";

/** An API server for one test. The test fails if a request breaks a rule, unless `allowRejections` is set. */
export async function testApi(options: ApiOptions & { allowRejections?: boolean } = {}) {
  const api = await ApiServer.start(options);
  onTestFinished(async () => {
    await api.close();
    if (!options.allowRejections) expect(api.rejections, "requests that the API would reject").toEqual([]);
  });
  return api;
}
