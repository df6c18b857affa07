import * as v from "valibot";
/** The format of settings files. A file that names a higher one is refused. */
export declare const SETTINGS_VERSION = 1;
export declare const HOOK_EVENTS: readonly [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PermissionRequest",
  "PostToolUse",
  "Stop",
  "SubagentStop",
  "PreCompact",
  "PostCompact",
  "Notification",
  "SessionEnd",
];
export type HookEvent = (typeof HOOK_EVENTS)[number];
export declare const ShellHook: v.StrictObjectSchema<
  {
    readonly type: v.LiteralSchema<"command", undefined>;
    readonly command: v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>;
    readonly timeout: v.OptionalSchema<
      v.SchemaWithPipe<readonly [v.NumberSchema<undefined>, v.GtValueAction<number, 0, undefined>]>,
      undefined
    >;
  },
  undefined
>;
export type ShellHook = v.InferOutput<typeof ShellHook>;
/** Other programs read the same `.mcp.json` and add keys of their own, so unknown keys are let through. */
export declare const McpServer: v.ObjectSchema<
  {
    readonly type: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
    readonly command: v.OptionalSchema<
      v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
      undefined
    >;
    readonly args: v.OptionalSchema<v.ArraySchema<v.StringSchema<undefined>, undefined>, undefined>;
    readonly env: v.OptionalSchema<
      v.RecordSchema<
        v.StringSchema<undefined>,
        v.SchemaWithPipe<
          readonly [
            v.UnionSchema<
              [v.StringSchema<undefined>, v.NumberSchema<undefined>, v.BooleanSchema<undefined>],
              undefined
            >,
            v.TransformAction<any, string>,
          ]
        >,
        undefined
      >,
      undefined
    >;
    readonly url: v.OptionalSchema<
      v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
      undefined
    >;
    readonly headers: v.OptionalSchema<
      v.RecordSchema<
        v.StringSchema<undefined>,
        v.SchemaWithPipe<
          readonly [
            v.UnionSchema<
              [v.StringSchema<undefined>, v.NumberSchema<undefined>, v.BooleanSchema<undefined>],
              undefined
            >,
            v.TransformAction<any, string>,
          ]
        >,
        undefined
      >,
      undefined
    >;
    readonly timeout: v.OptionalSchema<
      v.SchemaWithPipe<
        readonly [
          v.SchemaWithPipe<readonly [v.NumberSchema<undefined>, v.GtValueAction<number, 0, undefined>]>,
          v.DescriptionAction<number, string>,
        ]
      >,
      undefined
    >;
    readonly disabled: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
  },
  undefined
>;
export type McpServer = v.InferOutput<typeof McpServer>;
export declare const Profile: v.StrictObjectSchema<
  {
    readonly baseUrl: v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.UrlAction<string, undefined>]>;
    readonly authHeader: v.OptionalSchema<v.PicklistSchema<["bearer", "x-api-key", "both"], undefined>, undefined>;
    readonly apiKeyEnv: v.OptionalSchema<
      v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
      undefined
    >;
    readonly contextWindow: v.OptionalSchema<
      v.SchemaWithPipe<
        readonly [v.NumberSchema<undefined>, v.IntegerAction<number, undefined>, v.MinValueAction<number, 1, undefined>]
      >,
      undefined
    >;
    readonly maxOutput: v.OptionalSchema<
      v.SchemaWithPipe<
        readonly [v.NumberSchema<undefined>, v.IntegerAction<number, undefined>, v.MinValueAction<number, 1, undefined>]
      >,
      undefined
    >;
    readonly thinking: v.OptionalSchema<
      v.PicklistSchema<["auto", "adaptive", "enabled", "disabled", "none"], undefined>,
      undefined
    >;
    readonly keepThinking: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
    readonly model: v.OptionalSchema<
      v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
      undefined
    >;
  },
  undefined
>;
export type Profile = v.InferOutput<typeof Profile>;
/** The settings in force. A file holds any part of them; `config/defaults.json` supplies the rest. */
export declare const Settings: v.StrictObjectSchema<
  {
    readonly $schema: v.OptionalSchema<
      v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.DescriptionAction<string, string>]>,
      undefined
    >;
    readonly version: v.SchemaWithPipe<readonly [v.LiteralSchema<1, undefined>, v.DescriptionAction<1, string>]>;
    readonly model: v.OptionalSchema<
      v.SchemaWithPipe<
        readonly [
          v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
          v.DescriptionAction<string, string>,
        ]
      >,
      undefined
    >;
    readonly effort: v.OptionalSchema<
      v.SchemaWithPipe<
        readonly [
          v.PicklistSchema<readonly ["low", "medium", "high", "xhigh", "max"], undefined>,
          v.DescriptionAction<"high" | "low" | "max" | "medium" | "xhigh", string>,
        ]
      >,
      undefined
    >;
    readonly language: v.SchemaWithPipe<
      readonly [v.PicklistSchema<["auto", "en", "zh"], undefined>, v.DescriptionAction<"auto" | "en" | "zh", string>]
    >;
    readonly theme: v.SchemaWithPipe<
      readonly [
        v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
        v.DescriptionAction<string, string>,
      ]
    >;
    readonly ui: v.StrictObjectSchema<
      {
        readonly asciiBorders: v.SchemaWithPipe<
          readonly [v.BooleanSchema<undefined>, v.DescriptionAction<boolean, string>]
        >;
        readonly ambiguousWidth: v.SchemaWithPipe<
          readonly [v.PicklistSchema<[1, 2], undefined>, v.DescriptionAction<1 | 2, string>]
        >;
        readonly mouse: v.SchemaWithPipe<readonly [v.BooleanSchema<undefined>, v.DescriptionAction<boolean, string>]>;
        readonly bell: v.SchemaWithPipe<readonly [v.BooleanSchema<undefined>, v.DescriptionAction<boolean, string>]>;
        readonly prefix: v.SchemaWithPipe<
          readonly [
            v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
            v.DescriptionAction<string, string>,
          ]
        >;
      },
      undefined
    >;
    readonly keybindings: v.SchemaWithPipe<
      readonly [
        v.RecordSchema<
          v.StringSchema<undefined>,
          v.RecordSchema<
            v.StringSchema<undefined>,
            v.NullableSchema<
              v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
              undefined
            >,
            undefined
          >,
          undefined
        >,
        v.DescriptionAction<
          {
            [x: string]: {
              [x: string]: string | null;
            };
          },
          string
        >,
      ]
    >;
    readonly env: v.SchemaWithPipe<
      readonly [
        v.RecordSchema<
          v.StringSchema<undefined>,
          v.SchemaWithPipe<
            readonly [
              v.UnionSchema<
                [v.StringSchema<undefined>, v.NumberSchema<undefined>, v.BooleanSchema<undefined>],
                undefined
              >,
              v.TransformAction<any, string>,
            ]
          >,
          undefined
        >,
        v.DescriptionAction<
          {
            [x: string]: string;
          },
          string
        >,
      ]
    >;
    readonly permissions: v.StrictObjectSchema<
      {
        readonly allow: v.SchemaWithPipe<
          readonly [
            v.ArraySchema<
              v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
              undefined
            >,
            v.DescriptionAction<string[], string>,
          ]
        >;
        readonly ask: v.SchemaWithPipe<
          readonly [
            v.ArraySchema<
              v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.CheckAction<string, "Tool | Tool(specifier)">]>,
              undefined
            >,
            v.DescriptionAction<string[], string>,
          ]
        >;
        readonly deny: v.SchemaWithPipe<
          readonly [
            v.ArraySchema<
              v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.CheckAction<string, "Tool | Tool(specifier)">]>,
              undefined
            >,
            v.DescriptionAction<string[], string>,
          ]
        >;
        readonly defaultMode: v.SchemaWithPipe<
          readonly [
            v.PicklistSchema<readonly ["default", "acceptEdits", "plan", "dontAsk", "bypassPermissions"], undefined>,
            v.DescriptionAction<"acceptEdits" | "bypassPermissions" | "default" | "dontAsk" | "plan", string>,
          ]
        >;
        readonly additionalDirectories: v.SchemaWithPipe<
          readonly [
            v.ArraySchema<
              v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
              undefined
            >,
            v.DescriptionAction<string[], string>,
          ]
        >;
      },
      undefined
    >;
    readonly cleanupPeriodDays: v.SchemaWithPipe<
      readonly [
        v.SchemaWithPipe<
          readonly [
            v.NumberSchema<undefined>,
            v.IntegerAction<number, undefined>,
            v.MinValueAction<number, 1, undefined>,
          ]
        >,
        v.DescriptionAction<number, string>,
      ]
    >;
    readonly retention: v.StrictObjectSchema<
      {
        readonly maxSizeMb: v.SchemaWithPipe<
          readonly [
            v.SchemaWithPipe<readonly [v.NumberSchema<undefined>, v.GtValueAction<number, 0, undefined>]>,
            v.DescriptionAction<number, string>,
          ]
        >;
      },
      undefined
    >;
    readonly checkpoints: v.StrictObjectSchema<
      {
        readonly maxFileMb: v.SchemaWithPipe<
          readonly [
            v.SchemaWithPipe<readonly [v.NumberSchema<undefined>, v.GtValueAction<number, 0, undefined>]>,
            v.DescriptionAction<number, string>,
          ]
        >;
        readonly exclude: v.SchemaWithPipe<
          readonly [
            v.ArraySchema<
              v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
              undefined
            >,
            v.DescriptionAction<string[], string>,
          ]
        >;
      },
      undefined
    >;
    readonly branches: v.StrictObjectSchema<
      {
        readonly setup: v.OptionalSchema<
          v.SchemaWithPipe<
            readonly [
              v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
              v.DescriptionAction<string, string>,
            ]
          >,
          undefined
        >;
        readonly copy: v.SchemaWithPipe<
          readonly [
            v.ArraySchema<
              v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
              undefined
            >,
            v.DescriptionAction<string[], string>,
          ]
        >;
      },
      undefined
    >;
    readonly compaction: v.StrictObjectSchema<
      {
        readonly strategy: v.SchemaWithPipe<
          readonly [
            v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
            v.DescriptionAction<string, string>,
          ]
        >;
        readonly auto: v.SchemaWithPipe<readonly [v.BooleanSchema<undefined>, v.DescriptionAction<boolean, string>]>;
        readonly threshold: v.SchemaWithPipe<
          readonly [
            v.SchemaWithPipe<
              readonly [
                v.NumberSchema<undefined>,
                v.MinValueAction<number, 0.1, undefined>,
                v.MaxValueAction<number, 0.95, undefined>,
              ]
            >,
            v.DescriptionAction<number, string>,
          ]
        >;
      },
      undefined
    >;
    readonly network: v.StrictObjectSchema<
      {
        readonly maxRetries: v.SchemaWithPipe<
          readonly [
            v.SchemaWithPipe<
              readonly [
                v.NumberSchema<undefined>,
                v.IntegerAction<number, undefined>,
                v.MinValueAction<number, 0, undefined>,
              ]
            >,
            v.DescriptionAction<number, string>,
          ]
        >;
        readonly stallSeconds: v.SchemaWithPipe<
          readonly [
            v.SchemaWithPipe<readonly [v.NumberSchema<undefined>, v.GtValueAction<number, 0, undefined>]>,
            v.DescriptionAction<number, string>,
          ]
        >;
      },
      undefined
    >;
    readonly profile: v.OptionalSchema<
      v.SchemaWithPipe<
        readonly [
          v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
          v.DescriptionAction<string, string>,
        ]
      >,
      undefined
    >;
    readonly profiles: v.SchemaWithPipe<
      readonly [
        v.RecordSchema<
          v.StringSchema<undefined>,
          v.StrictObjectSchema<
            {
              readonly baseUrl: v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.UrlAction<string, undefined>]>;
              readonly authHeader: v.OptionalSchema<
                v.PicklistSchema<["bearer", "x-api-key", "both"], undefined>,
                undefined
              >;
              readonly apiKeyEnv: v.OptionalSchema<
                v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
                undefined
              >;
              readonly contextWindow: v.OptionalSchema<
                v.SchemaWithPipe<
                  readonly [
                    v.NumberSchema<undefined>,
                    v.IntegerAction<number, undefined>,
                    v.MinValueAction<number, 1, undefined>,
                  ]
                >,
                undefined
              >;
              readonly maxOutput: v.OptionalSchema<
                v.SchemaWithPipe<
                  readonly [
                    v.NumberSchema<undefined>,
                    v.IntegerAction<number, undefined>,
                    v.MinValueAction<number, 1, undefined>,
                  ]
                >,
                undefined
              >;
              readonly thinking: v.OptionalSchema<
                v.PicklistSchema<["auto", "adaptive", "enabled", "disabled", "none"], undefined>,
                undefined
              >;
              readonly keepThinking: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
              readonly model: v.OptionalSchema<
                v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
                undefined
              >;
            },
            undefined
          >,
          undefined
        >,
        v.DescriptionAction<
          {
            [x: string]: {
              baseUrl: string;
              authHeader?: "bearer" | "both" | "x-api-key" | undefined;
              apiKeyEnv?: string | undefined;
              contextWindow?: number | undefined;
              maxOutput?: number | undefined;
              thinking?: "adaptive" | "auto" | "disabled" | "enabled" | "none" | undefined;
              keepThinking?: boolean | undefined;
              model?: string | undefined;
            };
          },
          string
        >,
      ]
    >;
    readonly plugins: v.SchemaWithPipe<
      readonly [
        v.RecordSchema<
          v.StringSchema<undefined>,
          v.StrictObjectSchema<
            {
              readonly enabled: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
              readonly options: v.OptionalSchema<
                v.RecordSchema<v.StringSchema<undefined>, v.UnknownSchema, undefined>,
                undefined
              >;
            },
            undefined
          >,
          undefined
        >,
        v.DescriptionAction<
          {
            [x: string]: {
              enabled?: boolean | undefined;
              options?:
                | {
                    [x: string]: unknown;
                  }
                | undefined;
            };
          },
          string
        >,
      ]
    >;
    readonly hooks: v.SchemaWithPipe<
      readonly [
        v.StrictObjectSchema<
          Record<
            | "Notification"
            | "PermissionRequest"
            | "PostCompact"
            | "PostToolUse"
            | "PreCompact"
            | "PreToolUse"
            | "SessionEnd"
            | "SessionStart"
            | "Stop"
            | "SubagentStop"
            | "UserPromptSubmit",
            v.OptionalSchema<
              v.ArraySchema<
                v.StrictObjectSchema<
                  {
                    readonly matcher: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
                    readonly hooks: v.ArraySchema<
                      v.StrictObjectSchema<
                        {
                          readonly type: v.LiteralSchema<"command", undefined>;
                          readonly command: v.SchemaWithPipe<
                            readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]
                          >;
                          readonly timeout: v.OptionalSchema<
                            v.SchemaWithPipe<
                              readonly [v.NumberSchema<undefined>, v.GtValueAction<number, 0, undefined>]
                            >,
                            undefined
                          >;
                        },
                        undefined
                      >,
                      undefined
                    >;
                  },
                  undefined
                >,
                undefined
              >,
              undefined
            >
          >,
          undefined
        >,
        v.DescriptionAction<
          {
            Notification?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
            PermissionRequest?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
            PostCompact?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
            PostToolUse?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
            PreCompact?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
            PreToolUse?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
            SessionEnd?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
            SessionStart?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
            Stop?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
            SubagentStop?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
            UserPromptSubmit?:
              | {
                  matcher?: string | undefined;
                  hooks: {
                    type: "command";
                    command: string;
                    timeout?: number | undefined;
                  }[];
                }[]
              | undefined;
          },
          string
        >,
      ]
    >;
    readonly mcpServers: v.SchemaWithPipe<
      readonly [
        v.RecordSchema<
          v.StringSchema<undefined>,
          v.ObjectSchema<
            {
              readonly type: v.OptionalSchema<v.StringSchema<undefined>, undefined>;
              readonly command: v.OptionalSchema<
                v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
                undefined
              >;
              readonly args: v.OptionalSchema<v.ArraySchema<v.StringSchema<undefined>, undefined>, undefined>;
              readonly env: v.OptionalSchema<
                v.RecordSchema<
                  v.StringSchema<undefined>,
                  v.SchemaWithPipe<
                    readonly [
                      v.UnionSchema<
                        [v.StringSchema<undefined>, v.NumberSchema<undefined>, v.BooleanSchema<undefined>],
                        undefined
                      >,
                      v.TransformAction<any, string>,
                    ]
                  >,
                  undefined
                >,
                undefined
              >;
              readonly url: v.OptionalSchema<
                v.SchemaWithPipe<readonly [v.StringSchema<undefined>, v.NonEmptyAction<string, undefined>]>,
                undefined
              >;
              readonly headers: v.OptionalSchema<
                v.RecordSchema<
                  v.StringSchema<undefined>,
                  v.SchemaWithPipe<
                    readonly [
                      v.UnionSchema<
                        [v.StringSchema<undefined>, v.NumberSchema<undefined>, v.BooleanSchema<undefined>],
                        undefined
                      >,
                      v.TransformAction<any, string>,
                    ]
                  >,
                  undefined
                >,
                undefined
              >;
              readonly timeout: v.OptionalSchema<
                v.SchemaWithPipe<
                  readonly [
                    v.SchemaWithPipe<readonly [v.NumberSchema<undefined>, v.GtValueAction<number, 0, undefined>]>,
                    v.DescriptionAction<number, string>,
                  ]
                >,
                undefined
              >;
              readonly disabled: v.OptionalSchema<v.BooleanSchema<undefined>, undefined>;
            },
            undefined
          >,
          undefined
        >,
        v.DescriptionAction<
          {
            [x: string]: {
              type?: string | undefined;
              command?: string | undefined;
              args?: string[] | undefined;
              env?:
                | {
                    [x: string]: string;
                  }
                | undefined;
              url?: string | undefined;
              headers?:
                | {
                    [x: string]: string;
                  }
                | undefined;
              timeout?: number | undefined;
              disabled?: boolean | undefined;
            };
          },
          string
        >,
      ]
    >;
  },
  undefined
>;
export type Settings = v.InferOutput<typeof Settings>;
type DeepPartial<T> = T extends readonly unknown[]
  ? T
  : {
      [Key in keyof T]?: DeepPartial<T[Key]>;
    };
export type SettingsPatch = DeepPartial<Settings>;
