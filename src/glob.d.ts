// The bundler and vitest both turn these calls into imports.
interface ImportMeta {
  glob<T>(pattern: string, options: { eager: true; import: string }): Record<string, T>;
  glob<T>(pattern: string, options: { import: string }): Record<string, () => Promise<T>>;
}
