// Wood, felt and lettering, all drawn here, so that the page loads no pictures.
import { CanvasTexture, MirroredRepeatWrapping, NoColorSpace, SRGBColorSpace } from "three";
import { SimplexNoise } from "three/addons/math/SimplexNoise.js";
import { seededRandom } from "three/src/math/MathUtils.js";

const SIZE = 512;

/** A texture painted by `paint(context)`. */
export function painted(width, height, paint) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  paint(canvas.getContext("2d", { willReadFrequently: true }));
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** A grey texture, to be tinted by its material, that covers so many mm. */
function shaded(size, millimetres, shade) {
  const texture = painted(size, size, (context) => {
    const image = context.createImageData(size, size);
    for (let at = 0; at < image.width * image.height; at++) {
      const grey = 255 * shade((at % size) / size, Math.floor(at / size) / size) ** 2.2;
      // Dark grain is warmer than the wood around it.
      image.data[4 * at] = grey * 0.9 + 25;
      image.data[4 * at + 1] = grey;
      image.data[4 * at + 2] = grey * 1.08 - 20;
      image.data[4 * at + 3] = 255;
    }
    context.putImageData(image, 0, 0);
  });
  texture.colorSpace = NoColorSpace; // linear already: decoding is slow without a graphics card
  texture.wrapS = texture.wrapT = MirroredRepeatWrapping;
  texture.repeat.setScalar(1 / millimetres);
  texture.offset.setScalar(0.5);
  return texture;
}

/** Growth rings cut at a slant, with pores along them. The grain runs along u. */
export function woodGrain() {
  seededRandom(4);
  const simplex = new SimplexNoise({ random: () => seededRandom() });
  const noise = (x, y) => simplex.noise(x, y);
  return shaded(SIZE, 360, (u, v) => {
    const across = v + 0.035 * noise(u * 1.1, v * 2.6) + 0.004 * noise(u * 5, v * 14);
    const ring = (((across * 34 + 1.3 * noise(7, across * 7)) % 1) + 1) % 1;
    const late = ring < 0.8 ? (ring / 0.8) ** 3 : (1 - ring) / 0.2;
    const pores = noise(u * 14, across * 230);
    return 0.88 - 0.13 * late + 0.04 * pores + 0.05 * noise(u * 0.8 + 3, across * 9);
  });
}

export const feltNap = () => shaded(128, 70, () => 0.9 + 0.1 * seededRandom());

/** A blurred black shape on a clear ground: the shade under something that stands on a surface. */
export const shade = (radius, blur) =>
  painted(128, 128, (context) => {
    // Only the shape's shadow falls on the canvas, as not every browser can blur the shape itself.
    Object.assign(context, { shadowColor: "#000", shadowBlur: blur, shadowOffsetX: 128 });
    context.roundRect(24 - 128, 24, 80, 80, radius);
    context.fill();
  });

/** Words for a surface so many mm square. Each is `[text, x, z, height]`, from its middle. */
export const lettering = (millimetres, words, color) =>
  painted(1024, 1024, (context) => {
    context.translate(512, 512);
    context.scale(1024 / millimetres, 1024 / millimetres);
    Object.assign(context, { fillStyle: color, textAlign: "center", textBaseline: "middle" });
    for (const [text, x, z, height] of words) {
      context.font = `600 ${height}px Fraunces, Georgia, serif`;
      context.fillText(text, x, z);
    }
  });
