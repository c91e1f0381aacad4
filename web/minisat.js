// MiniSat for the engine. The build puts the compiled solver beside this file, as a module.

const BYTES_A_LITERAL = 4;
const TRUE = 0;

/** @param {() => any} compiled Makes a new instance, with a heap of its own. */
export function newSolver(compiled) {
  const sat = compiled();
  sat._createTheSolver();
  let full = false;

  /** It throws a string when its heap runs out, which leaves the question undecided. @param {() => any} work */
  function unlessFull(work) {
    try {
      return full ? undefined : work();
    } catch (error) {
      if (typeof error !== "string") throw error;
      full = true;
    }
  }

  return {
    /** @param {number[]} literals Clauses, each ended by a 0. */
    add: (literals) =>
      unlessFull(() => {
        sat._ensureVar(literals.reduce((most, literal) => Math.max(most, Math.abs(literal)), 1));
        for (let start = 0, end; start < literals.length; start = end) {
          end = literals.indexOf(0, start) + 1;
          const stack = sat.Runtime.stackSave();
          const clause = sat.Runtime.stackAlloc((end - start) * BYTES_A_LITERAL);
          sat.HEAP32.set(literals.slice(start, end), clause / BYTES_A_LITERAL);
          sat._addClause(clause);
          sat.Runtime.stackRestore(stack);
        }
      }),
    solve: () => unlessFull(() => Boolean(sat._solve())),
    /** The variables that are true. */
    model() {
      const start = sat._getSolution();
      const values = [...sat.HEAP8.subarray(start, start + sat._getNumVars())];
      return values.flatMap((value, at) => (value === TRUE ? [at + 1] : []));
    },
  };
}
