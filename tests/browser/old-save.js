// A save of format 1, which the specs and the tools hand the game to take in.

export const TOTALS = "rounds orders coins taps mistakes seconds best_combo flawless fully_equipped buzzer_beaters".split(" ");

/**
 * Progress with `stars[n]` on campaign level n + 1, and any other `fields`.
 * @param {number[]} stars
 */
export const progress = (stars = [], fields = {}) => ({
  format: 1,
  name: "",
  avatar: 0,
  wallet: 150,
  stock: [0, 0, 0],
  records: stars.map((earned, index) => ({ pack: "campaign", level: index + 1, stars: earned, crown: false, bests: [] })),
  calendar: [],
  rush: [],
  totals: Object.fromEntries(TOTALS.map((name) => [name, 0])),
  loyalty: Array(12).fill(0),
  owned: [],
  wearing: [],
  tabs: [],
  ...fields,
});
