import { join, relative } from "node:path";
import * as v from "valibot";
import { type Grant, keepsSnapshots, projectPluginsGrant, withGrants } from "./grants.ts";
import {
  DEFAULTS,
  flagLayers,
  type Layer,
  layerFiles,
  overrideLayers,
  readLayer,
  type SettingsOptions,
} from "./layers.ts";
import { Settings } from "./schema.ts";
import { isTree, merge, type Tree, treeAt, valueAt } from "./tree.ts";
import { grantHash, type TrustFile } from "./trust.ts";

export interface Resolved {
  settings: Settings;
  /** Weakest first, without what waits for trust. */
  layers: Layer[];
  pending: Grant[];
  /** The content of `.timeloom/plugins`, if there is any and it is trusted. */
  plugins: Grant | undefined;
}

/** Reads every layer and works out the settings in force. */
export function resolveSettings(options: SettingsOptions, trustFile: TrustFile): Resolved {
  const { root } = options.project;
  const pending: Grant[] = [];
  let trusted: ReadonlySet<string> | undefined;

  function admit(grant: Grant): boolean {
    trusted ??= trustFile.read();
    if (trusted.has(grantHash(grant))) return true;
    pending.push(grant);
    return false;
  }

  function trustedPart(layer: Layer, weaker: readonly Tree[]): Layer {
    if (layer.level === "user") return layer;
    const admitted = withGrants(relative(root, layer.source), layer.data).filter(
      (leaf) => !leaf.grant || keepsSnapshots(leaf, weaker) || admit(leaf.grant),
    );
    const data = merge(admitted.map(({ path, value }) => treeAt(path, value)));
    return { ...layer, data: isTree(data) ? data : {} };
  }

  const layers = [DEFAULTS];
  for (const layer of layerFiles(options).flatMap((file) => readLayer(file) ?? [])) {
    const weaker = layers.map(({ data }) => data);
    layers.push(trustedPart(layer, weaker));
  }
  layers.push(...flagLayers(options));
  const model = merge(layers.map(({ data }) => valueAt(data, ["env", "ANTHROPIC_MODEL"])));
  layers.push(...overrideLayers(options, options.env.ANTHROPIC_MODEL || model));
  const plugins = join(root, ".timeloom") === options.home ? undefined : projectPluginsGrant(root);
  return {
    settings: v.parse(Settings, merge(layers.map(({ data }) => data))),
    layers,
    plugins: plugins && admit(plugins) ? plugins : undefined,
    pending,
  };
}
