// Writes a copy of a page that a phone can install and run offline. ICON may be empty.
// Usage: node installable.mjs PAGE_FOLDER FOLDER TITLE ICON [FILE...]
import fs from 'node:fs';
import path from 'node:path';

import {defaultIcon} from './icon.mjs';
import {addToHead, describeFile, escapeText} from './markup.mjs';

const [pageFolder, folder, title, iconFile, ...otherFiles] = process.argv.slice(2);

function readIcon() {
    const png = iconFile ? fs.readFileSync(iconFile) : defaultIcon();
    if (png.length < 24 || png.toString('latin1', 1, 4) !== 'PNG') {
        throw new Error(`the icon ${iconFile} is not a PNG`);
    }
    const width = png.readUInt32BE(16), height = png.readUInt32BE(20);
    if (width !== height || width < 192) {
        throw new Error(`the icon ${iconFile} is ${width} x ${height}, and must be square and at least 192 x 192`);
    }
    return {png, sizes: `${width}x${height}`};
}

// A page keeps each of these tags that it has already.
function addTags(page, iconUrl) {
    const tags = [
        ['rel', 'manifest', 'href="game.manifest.json"'],
        ['rel', 'icon', `href="${iconUrl}"`],
        ['rel', 'apple-touch-icon', `href="${iconUrl}"`],
        ['name', 'viewport', 'content="width=device-width, initial-scale=1"'],
        ['name', 'theme-color', 'content="#000000"'],
        ['name', 'mobile-web-app-capable', 'content="yes"'],
        ['name', 'apple-mobile-web-app-title', `content="${escapeText(title)}"`],
        ['name', 'apple-mobile-web-app-status-bar-style', 'content="black-translucent"'],
    ];
    page = page.replace('<link rel="icon" href="data:,">', '');
    const missing = tags.filter(([key, value]) => !new RegExp(`\\s${key}\\s*=\\s*["']?${value}["'\\s>]`, 'i').test(page));
    return addToHead(page, missing.map(([key, value, rest]) => `<${key === 'rel' ? 'link' : 'meta'} ${key}="${value}" ${rest}>`).join('\n'));
}

function install() {
    const icon = readIcon(), iconUrl = describeFile('game.icon.png', icon.png).url;
    const manifest = {
        name: title,
        start_url: 'index.html',
        display: 'fullscreen',
        background_color: '#000000',
        theme_color: '#000000',
        icons: [{src: iconUrl, sizes: icon.sizes, type: 'image/png', purpose: iconFile ? 'any' : 'any maskable'}],
    };
    const read = (file) => [path.basename(file), fs.readFileSync(file)];
    const contents = new Map([
        ...['game.js', 'game.wasm', 'game.data'].map((name) => read(path.join(pageFolder, name))),
        ...otherFiles.map(read),
        ['game.icon.png', icon.png],
        ['game.manifest.json', JSON.stringify(manifest, null, 2)],
    ]);

    // Some hosts add to the HTML that they serve, so offline.js checks the page by its version, and not by a hash.
    const files = [...contents].map(([name, content]) => describeFile(name, content))
        .map(({url, integrity}) => /\.html?\?/.test(url) ? {url} : {url, integrity});
    const page = addTags(fs.readFileSync(path.join(pageFolder, 'index.html'), 'utf8'), iconUrl);
    const version = describeFile('', page + JSON.stringify(files)).url.slice(1);
    contents.set('index.html', addToHead(page, `<meta name="coir-version" content="${version}">`));
    contents.set('game.offline.json', JSON.stringify({version, files: [{url: `index.html?${version}`}, ...files]}, null, 2));
    contents.set('game.offline.js', fs.readFileSync(new URL('offline.js', import.meta.url)));

    fs.mkdirSync(folder, {recursive: true});
    contents.forEach((content, name) => fs.writeFileSync(path.join(folder, name), content));
}

try {
    install();
} catch (error) {
    console.error(`The page cannot be packaged: ${error.message}`);
    process.exitCode = 1;
}
