// Packed boards as pictures.

const DARK = [12, 14, 21, 255];
const BRIGHT = [255, 196, 77, 255];
/** Smaller boards get more than a pixel for each cell, so that the saved file is worth a look. */
const LEAST_PIXELS = 1000;

/** @param {import("./api.js").PackedBoard} board */
function toImage({ rows, cols, bits }) {
  const bytes = atob(bits);
  const stride = Math.ceil(cols / 8);
  const image = new ImageData(cols, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const colours = new Uint32Array(Uint8Array.of(...DARK, ...BRIGHT).buffer);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const byte = bytes.charCodeAt(row * stride + (col >> 3));
      pixels[row * cols + col] = colours[(byte >> (7 - (col & 7))) & 1];
    }
  }
  return image;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./api.js").PackedBoard} board
 */
export function drawPacked(canvas, board) {
  const { rows, cols } = board;
  const scale = Math.ceil(LEAST_PIXELS / Math.max(rows, cols));
  canvas.width = cols * scale;
  canvas.height = rows * scale;
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw so large a picture.");
  context.putImageData(toImage(board), 0, 0);
  context.imageSmoothingEnabled = false;
  if (scale > 1) context.drawImage(canvas, 0, 0, cols, rows, 0, 0, canvas.width, canvas.height);
}
