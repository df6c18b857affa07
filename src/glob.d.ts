// The bundler and vitest both turn these calls into imports.
interface ImportMeta {
  glob<T>(pattern: string, options: { eager: true; import: "default" }): Record<string, T>;
  glob<T>(pattern: string, options: { import: "default" }): Record<string, () => Promise<T>>;
}
