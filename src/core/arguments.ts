/** Splits a command's arguments at spaces, except within quotes. */
export function splitArguments(args: string): string[] {
  return [...args.matchAll(/"([^"]*)"|'([^']*)'|“([^”]*)”|\S+/g)].map(
    ([word, double, single, curly]) => double ?? single ?? curly ?? word,
  );
}
