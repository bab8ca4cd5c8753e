/** How far a creature reaches for a thing or a door: an arm's length, after a step. */
export const HANDLING_YD = 2.5;
