// What a page does before its game starts: reads the query, and downloads the files.

// Flags that name a file to write. It is kept in memory, and offered when the game ends.
const outputFlags = ['record', 'screenshot', 'trace'];

const lastPart = (path) => path.slice(path.lastIndexOf('/') + 1);

// ?stats&seed=5&=easy is --stats --seed=5 easy.
function readQuery() {
    const query = {words: [], outputs: [], replay: null};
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
        }
        query.words.push(name === '' ? value : value === '' ? `--${name}` : `--${name}=${value}`);
    }
    return query;
}

async function download(url, count = () => {}) {
    const name = lastPart(url.pathname);
    try {
        const response = await fetch(url);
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

// The sizes come from the manifest, since those in the headers count compressed bytes.
async function downloadGame(manifest, replay, showProgress) {
    const base = document.currentScript.src;
    const total = manifest.wasm.size + manifest.data.size;
    let arrived = 0;
    const downloadPart = async (part) => {
        const bytes = await download(new URL(part.url, base), (size) => showProgress((arrived += size) / total));
        if (bytes.length !== part.size) {
            throw new Error(`${part.url.split('?')[0]} is cut short, or is from another version of the game`);
        }
        return bytes;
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
