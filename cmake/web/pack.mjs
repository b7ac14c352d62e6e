// Makes the folder that is a game's page. Usage: node pack.mjs PROGRAM.js FOLDER TEMPLATE [ASSETS]
import fs from 'node:fs';
import path from 'node:path';

import {addToHead, describeFile, escapeText} from './markup.mjs';

// They share one scope in game.js, after Emscripten's own code.
const scripts = ['notice.js', 'load.js', 'outputs.js', 'display.js', 'pointers.js', 'keyboard.js', 'typing.js', 'page.js'];

const [program, folder, template, assets] = process.argv.slice(2);
const readText = (file) => fs.readFileSync(file, 'utf8');
const readScript = (name) => readText(new URL(name, import.meta.url));

// As in an archive for a desktop, links are followed, and names that begin with a dot are left out.
function listAssets(below = '') {
    return fs.readdirSync(path.join(assets, below)).filter((name) => !name.startsWith('.')).sort().flatMap((name) =>
        fs.statSync(path.join(assets, below, name)).isDirectory() ? listAssets(`${below}${name}/`) : below + name);
}

function write(name, content) {
    fs.writeFileSync(path.join(folder, name), content);
    return describeFile(name, content);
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
    const sources = [readText(program), ...scripts.map(readScript)];

    // Without the byte-order mark, a page that names no encoding would garble the assets' names.
    const script = write('game.js', `\uFEFF(() => {\n${sources.join('\n')}\nstartPage(createGame, ${JSON.stringify(manifest)});\n})();\n`);

    const values = {name: escapeText(name), script: script.url};
    const guard = `<script>(() => {\n${readScript('notice.js')}\naddEventListener('load', reportMissingScript);\n})();</script>`;
    write('index.html', addToHead(page.replace(/\{\{(name|script)\}\}/g, (_, key) => values[key]), guard));
}

try {
    pack();
} catch (error) {
    console.error(`The page cannot be made: ${error.message}`);
    process.exitCode = 1;
}
