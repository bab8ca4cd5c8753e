/** Long work that pauses between its steps, so that whoever runs it can let other work in. Its world must not change meanwhile. */
export type Steps<Result> = Generator<undefined, Result, undefined>;

/** Runs the work with no pause. */
export function allAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
