// Makes the folder that is a game's page. Usage: node pack.mjs PROGRAM.js FOLDER TEMPLATE [ASSETS]
import {createHash} from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const [program, folder, template, assets] = process.argv.slice(2);
const readText = (file) => fs.readFileSync(file, 'utf8');

// As in an archive for a desktop, links are followed, and names that begin with a dot are left out.
function listAssets(below = '') {
    return fs.readdirSync(path.join(assets, below)).filter((name) => !name.startsWith('.')).sort().flatMap((name) =>
        fs.statSync(path.join(assets, below, name)).isDirectory() ? listAssets(`${below}${name}/`) : below + name);
}

// The URL changes with the content, so that a browser never mixes the files of two versions.
function write(name, content) {
    fs.writeFileSync(path.join(folder, name), content);
    return {url: `${name}?${createHash('sha256').update(content).digest('hex').slice(0, 12)}`, size: content.length};
}

function pack() {
    const page = readText(template);
    if (!page.includes('{{script}}')) {
        throw new Error(`${template} lacks <script src="{{script}}"></script>`);
    }
    const name = path.basename(program, '.js');
    const files = (assets ? listAssets() : []).map((file) => [file, fs.readFileSync(path.join(assets, file))]);

    fs.mkdirSync(folder, {recursive: true});
    const manifest = {
        name,
        wasm: write('game.wasm', fs.readFileSync(program.replace(/js$/, 'wasm'))),
        data: write('game.data', Buffer.concat(files.map(([, bytes]) => bytes))),
        assets: files.map(([file, bytes]) => [file, bytes.length]),
    };
    const sources = [program, new URL('load.js', import.meta.url), new URL('page.js', import.meta.url)].map(readText);

    // Without the byte-order mark, a page that names no encoding would garble the assets' names.
    const script = write('game.js', `\uFEFF(() => {\n${sources.join('\n')}\nstartPage(createGame, ${JSON.stringify(manifest)});\n})();\n`);

    const values = {name: name.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`), script: script.url};
    write('index.html', page.replace(/\{\{(name|script)\}\}/g, (_, key) => values[key]));
}

try {
    pack();
} catch (error) {
    console.error(`The page cannot be made: ${error.message}`);
    process.exitCode = 1;
}
