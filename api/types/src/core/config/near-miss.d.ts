/** A sentence to append that offers the candidate nearest to `word`, or "" if none is near. */
export declare function didYouMean(word: string, candidates: readonly string[]): string;
