// The pixels of a PNG of the kind that browsers and Coir write: eight bits a channel, not interlaced.
import {inflateSync} from 'node:zlib';

function paeth(left, up, corner) {
    const distance = (value) => Math.abs(left + up - corner - value);
    return [left, up, corner].reduce((best, value) => distance(value) < distance(best) ? value : best);
}

const predictors = [() => 0, (left) => left, (_, up) => up, (left, up) => (left + up) >> 1, paeth];

export const alike = (a, b, tolerance = 3) => a.every((value, i) => Math.abs(value - b[i]) <= tolerance);

export class Picture {
    #step;
    #bytes;
    #row;

    // With a `size`, only the top left corner counts.
    constructor(png, size = null) {
        this.width = png.readUInt32BE(16);
        this.height = png.readUInt32BE(20);
        const step = this.#step = png[25] === 6 ? 4 : 3, row = this.#row = this.width * step;

        const chunks = [];
        for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
            if (png.toString('latin1', at + 4, at + 8) === 'IDAT') {
                chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
            }
        }
        const filtered = inflateSync(Buffer.concat(chunks));
        const bytes = this.#bytes = new Uint8Array(row * this.height);
        for (let y = 0; y < this.height; y++) {
            const predict = predictors[filtered[y * (row + 1)]];
            for (let x = 0, at = y * row; x < row; x++, at++) {
                const left = x >= step ? bytes[at - step] : 0, up = y > 0 ? bytes[at - row] : 0;
                bytes[at] = filtered[at + y + 1] + predict(left, up, x >= step && y > 0 ? bytes[at - row - step] : 0);
            }
        }
        [this.width, this.height] = size ?? [this.width, this.height];
    }

    at(x, y) {
        const start = y * this.#row + x * this.#step;
        return [this.#bytes[start], this.#bytes[start + 1], this.#bytes[start + 2]];
    }

    // The share of the pixels in a box for which test(color, x, y) holds.
    share(test, [left, top, width, height] = [0, 0, this.width, this.height]) {
        let count = 0;
        for (let y = top; y < top + height; y++) {
            for (let x = left; x < left + width; x++) {
                count += test(this.at(x, y), x, y);
            }
        }
        return count / (width * height);
    }

    shareLike(other, tolerance, box) {
        return this.share((color, x, y) => alike(color, other.at(x, y), tolerance), box);
    }
}
