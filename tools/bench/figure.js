// The types and the arithmetic of the benchmark's figures.

/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {string} game
 * @property {string} baseline
 * @property {string} [goal] A figure with none is only reported.
 * @property {boolean} [holds]
 */

/**
 * @typedef {object} Bench
 * @property {string} game The game's address.
 * @property {string} baseline The baseline's address.
 * @property {() => Promise<import("../stage.js").Tab>} newTab
 */

export const SLOWDOWN = 4;
/** The middle of the baseline's first button. */
export const BUTTON = { x: 50, y: 130 };

/**
 * @param {number[]} values
 * @param {number} percent
 */
export function percentile(values, percent) {
  if (!values.length) throw new Error("nothing was measured");
  return [...values].sort((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
}

/** @param {number} value */
export const ms = (value) => `${value.toFixed(0)} ms`;

/** @param {number} bytes */
export const kb = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
