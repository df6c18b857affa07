/** The seed of the stress tests. */
const STRESS_SEED = Number(process.env.STRESS_SEED ?? 1);

/** Numbers from 0 up to 1, the same for the same seed. */
export function seededRandom(seed = STRESS_SEED): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}
