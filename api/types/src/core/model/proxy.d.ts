import type { Agent, AgentOptions } from "node:http";
/** The proxy that `env` names for `url`. This machine itself is always reached directly. */
export declare function proxyFor(url: URL, env: NodeJS.ProcessEnv): URL | undefined;
/** An agent that keeps its connections to `url` open, through `proxy` if there is one. */
export declare function connectionAgent(url: URL, proxy: URL | undefined, options?: AgentOptions): Promise<Agent>;
