// A move is one number: its button, or, for a turn backwards, −1 − its button.

/** @type {(button: number, turn?: number) => number} */
export const moveOf = (button, turn = 1) => (turn < 0 ? -1 - button : button);

/** @param {number} move */
export const buttonOf = (move) => (move < 0 ? -1 - move : move);

/** @param {number} move */
export const turnOf = (move) => (move < 0 ? -1 : 1);
