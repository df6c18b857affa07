import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { type JsonDocument, readDocument } from "./document.ts";
import type { Grant } from "./grants.ts";
import { refuseNewer } from "./layers.ts";

const TRUST_VERSION = 1;
const TrustRecord = v.object({ grants: v.fallback(v.array(v.string()), []) });

function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function grantHash({ file, key, value }: Grant): string {
  return sha256(JSON.stringify([file, key, value]));
}

function hashesIn(document: JsonDocument): string[] {
  refuseNewer(document, TRUST_VERSION);
  return v.parse(TrustRecord, { grants: document.data.grants }).grants;
}

/** The hashes of the grants that the user has trusted in one folder. It is kept outside the project. */
export class TrustFile {
  readonly #home: string;
  readonly #root: string;

  constructor(home: string, root: string) {
    this.#home = home;
    this.#root = root;
  }

  get path(): string {
    return join(this.#home, "trust", `${sha256(this.#root).slice(0, 32)}.json`);
  }

  read(): ReadonlySet<string> {
    const document = readDocument(this.path);
    return new Set(document && hashesIn(document));
  }

  async add(grants: readonly Grant[]): Promise<void> {
    if (grants.length === 0) return;
    const { editFile } = await import("./save.ts");
    await editFile(this.path, (document) => {
      const hashes = new Set([...hashesIn(document), ...grants.map(grantHash)]);
      return `${JSON.stringify({ version: TRUST_VERSION, root: this.#root, grants: [...hashes] }, null, 2)}\n`;
    });
  }

  async clear(): Promise<void> {
    rmSync(this.path, { force: true });
  }
}
