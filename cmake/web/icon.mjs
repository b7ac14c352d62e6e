// The icon of a game that has none of its own: a ring of rope, open like a C. It stays inside the circle that a phone's
// mask may cut it to.
import {crc32, deflateSync} from 'node:zlib';

const side = 512, radius = 128, halfWidth = 44, opening = 0.75, twists = 14;
const night = [24, 27, 43], gold = [255, 196, 77], shadow = [150, 88, 30];

const mix = (a, b, share) => a.map((value, i) => value + (b[i] - value) * Math.max(0, Math.min(1, share)));

function colorAt(x, y) {
    const angle = Math.atan2(y, x), nearest = Math.abs(angle) < opening ? (angle < 0 ? -opening : opening) : angle;
    const distance = Math.hypot(x - radius * Math.cos(nearest), y - radius * Math.sin(nearest));
    const strand = Math.abs(Math.sin(twists * angle / 2 + (Math.hypot(x, y) - radius) / halfWidth * 1.2));
    return mix(night, mix(shadow, gold, 2.5 * strand), halfWidth - 5 * (1 - strand) - distance);
}

function chunk(type, data) {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
}

// As a PNG.
export function defaultIcon() {
    const rowSize = 1 + 3 * side, rows = Buffer.alloc(side * rowSize);
    for (let y = 0; y < side; y++) {
        for (let x = 0; x < side; x++) {
            rows.set(colorAt(x - side / 2, y - side / 2), y * rowSize + 1 + 3 * x);
        }
    }
    const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
    header.writeUInt32BE(side, 0);
    header.writeUInt32BE(side, 4);
    return Buffer.concat([Buffer.from('\x89PNG\r\n\x1A\n', 'latin1'), chunk('IHDR', header), chunk('IDAT', deflateSync(rows)),
                          chunk('IEND', Buffer.alloc(0))]);
}
