// What a page does before its game starts: reads the query, and downloads the files.

// Flags that name a file to write. It is kept in memory, and offered when the game ends.
const outputFlags = ['record', 'screenshot', 'trace', 'dump'];

const lastPart = (path) => path.slice(path.lastIndexOf('/') + 1);

// ?stats&seed=5&=easy is --stats --seed=5 easy.
function readQuery() {
    const query = {words: [], outputs: [], recording: null, replay: null};
    for (let [name, value] of new URLSearchParams(location.search)) {
        if (name === 'replay' && value) {
            const url = new URL(value, location.href);
            if (url.origin !== location.origin) {
                throw new Error(`${value}: a recording must be on the same site as the game`);
            }
            value = lastPart(url.pathname);
            query.replay = {url, name: value};
        } else if (outputFlags.includes(name) && value) {
            value = lastPart(value);
            query.outputs.push(value);
            query.recording = name === 'record' ? value : query.recording;
        }
        query.words.push(name === '' ? value : value === '' ? `--${name}` : `--${name}=${value}`);
    }
    return query;
}

async function download(url, count = () => {}, cache = 'default') {
    const name = lastPart(url.pathname);
    try {
        const response = await fetch(url, {cache});
        if (!response.ok) {
            throw new Error(`the server answers ${response.status}`);
        }
        const counter = new TransformStream({
            transform(chunk, stream) {
                count(chunk.length);
                stream.enqueue(chunk);
            },
        });
        return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
    } catch (error) {
        const advice = location.protocol === 'file:' ? '. The page must come from a web server' : '';
        throw new Error(`${name} cannot be downloaded: ${error.message}${advice}`);
    }
}

// A server ignores the hash in a URL, and may have been updated since it sent the page. Only a secure page can check a hash.
async function isIntact(bytes, {size, integrity}) {
    const hash = await crypto.subtle?.digest('SHA-256', bytes);
    return bytes.length === size && (!hash || integrity === `sha256-${btoa(String.fromCharCode(...new Uint8Array(hash)))}`);
}

// The sizes come from the manifest, since those in the headers count compressed bytes.
async function downloadGame(manifest, replay, showProgress) {
    const base = document.currentScript.src;
    const total = manifest.wasm.size + manifest.data.size;
    let arrived = 0;
    const downloadPart = async (part) => {
        // The second try replaces a wrong file in the browser's cache.
        for (const cache of ['default', 'reload']) {
            const bytes = await download(new URL(part.url, base), (size) => showProgress((arrived += size) / total), cache);
            if (await isIntact(bytes, part)) {
                return bytes;
            }
            arrived -= bytes.length;
        }
        throw new Error(`${part.url.split('?')[0]} is cut short, or is from another version of the game`);
    };

    const [program, data, recording] = await Promise.all([
        downloadPart(manifest.wasm).then((bytes) => WebAssembly.compile(bytes)),
        downloadPart(manifest.data),
        replay && download(replay.url),
    ]);

    let offset = 0;
    const files = manifest.assets.map(([name, size]) => [`/assets/${name}`, data.subarray(offset, offset += size)]);
    return {program, files: replay ? [...files, [`/tmp/${replay.name}`, recording]] : files};
}

// Only a packaged page has a version, and offline.js. A page in a frame cannot be installed, so it takes no storage.
async function keepForOffline() {
    try {
        if (window === top && document.querySelector('meta[name=coir-version]')) {
            await navigator.serviceWorker?.register('game.offline.js');
        }
    } catch (error) {
        console.warn(`The game will not run offline: ${error.message}`);
    }
}
