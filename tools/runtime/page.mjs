// Makes the web's runtime: the packaged page of a game with no files, with @@marks@@ for what tools/pack/page.c fills in.
// Usage: node page.mjs PROGRAM.js FOLDER
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const [program, folder] = process.argv.slice(2);
const web = path.resolve(import.meta.dirname, '../../cmake/web'), empty = `${program}.page`;

const run = (script, ...words) => execFileSync(process.execPath, [path.join(web, script), ...words], {stdio: 'inherit'});

// Each change is a pattern, and its replacement.
function edit(name, ...changes) {
    const file = path.join(folder, name);
    let text = fs.readFileSync(file, 'utf8');
    for (const [pattern, replacement] of changes) {
        if (!pattern.test(text)) {
            throw new Error(`${file} has nothing like ${pattern}`);
        }
        text = text.replace(pattern, replacement);
    }
    fs.writeFileSync(file, text);
}

run('pack.mjs', program, empty, path.join(web, 'index.html'));
run('installable.mjs', empty, folder, '@@title@@', '');
fs.rmSync(path.join(folder, 'game.data'));

const icon = [/game\.icon\.png\?\w+/g, '@@icon@@'];
edit('index.html', icon, [/<title>.*<\/title>/, '<title>@@title@@</title>'], [/game\.js\?\w+/, '@@script@@'],
    [/(name="coir-version" content=")\w+/, '$1@@version@@']);
edit('game.js', [/^startPage\(createGame, .*\);$/m,
    'startPage(createGame, {"name": "@@name@@", "wasm": @@wasm@@, "data": @@data@@, "assets": [@@assets@@]});']);
edit('game.manifest.json', icon, [/\d+x\d+/, '@@sizes@@'], [/any maskable/, '@@purpose@@']);
fs.writeFileSync(path.join(folder, 'game.offline.json'),
    '{"version": "@@version@@", "files": [\n{"url": "index.html?@@version@@"}@@files@@\n]}\n');
