/** Tells whether the inputs of a piece of drawing are the same objects as last time, so that it can be skipped. */
export class ChangeDetector {
  #last: unknown[] = [];

  changed(inputs: unknown[]): boolean {
    const last = this.#last;
    this.#last = inputs;
    return inputs.some((input, index) => input !== last[index]);
  }
}
