// Makes the gallery: index.html, and for each example a screenshot and a page of its source.
// Usage: node make.mjs EXAMPLES PROGRAMS FOLDER NAME...
//
// An example is EXAMPLES/NAME.c, or a game in the folder EXAMPLES/NAME. PROGRAMS/NAME is its build for this system. A game
// with a main.lua is run by the `coir` command, which is beside PROGRAMS.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const [examples, programs, folder, ...names] = process.argv.slice(2);

// ---- Markup. Whatever goes into html`...` is escaped, unless it came from html`...` too. ----

class Markup extends String {}

function toMarkup(value) {
    if (Array.isArray(value)) {
        return value.map(toMarkup).join('');
    }
    return value instanceof Markup ? value : value.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

const html = (parts, ...values) => new Markup(String.raw({raw: parts}, ...values.map(toMarkup)));

function writePage(file, title, body) {
    fs.writeFileSync(path.join(folder, file), String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
${body}
</html>
`));
}

// ---- Reading an example ----

// The first sentence of the comment that opens the file, without a lead such as "Shapes:" that only repeats the name.
function firstSentence(name, {file, text}) {
    const comment = text.match(/^\s*(?:\/\*([^]*?)\*\/|((?:(?:\/\/|--).*\s*)+))/);
    const words = (comment?.[1] ?? comment?.[2] ?? '').replace(/^\s*(\*+|\/\/+|--+)/gm, '').replace(/\s+/g, ' ').trim();
    if (!words) {
        throw new Error(`${file} must begin with a comment that says what it shows`);
    }
    const sentence = words.match(/^.*?[.!?](?= |$)/)?.[0] ?? words;
    const rest = sentence.toLowerCase().startsWith(`${name}: `) ? sentence.slice(name.length + 2) : sentence;
    return rest[0].toUpperCase() + rest.slice(1);
}

function readExample(name) {
    const read = (file) => ({file, text: fs.readFileSync(path.join(examples, file), 'utf8').replace(/^\uFEFF/, '')});
    const isGame = !fs.existsSync(path.join(examples, `${name}.c`));
    const isLua = isGame && fs.existsSync(path.join(examples, name, 'main.lua')), main = isLua ? 'main.lua' : 'main.c';
    const others = isGame
        ? fs.readdirSync(path.join(examples, name), {recursive: true}).filter((file) => /\.([ch]|lua)$/.test(file) && file !== main) : [];
    const sources = (isGame ? [main, ...others.sort()].map((file) => `${name}/${file}`) : [`${name}.c`]).map(read);
    if (sources[0].text.includes('#include "example.h"')) {
        sources.push(read('example.h'));
    }
    return {name, url: encodeURIComponent(name), isGame, isLua, sources, sentence: firstSentence(name, sources[0])};
}

function takeScreenshot({name, isLua}) {
    const flags = ['--headless', '--frames=120', `--screenshot=${path.resolve(folder, `${name}.png`)}`];
    const [program, ...words] = isLua ? ['../coir', 'run', path.resolve(examples, name)] : [name];
    execFileSync(path.resolve(programs, program), [...words, ...flags], {stdio: ['ignore', 'ignore', 'pipe']});
}

// ---- The pages ----

const keywords = 'bool|break|case|char|const|continue|default|do|double|else|enum|false|float|for|if|inline|int|long|return|sizeof|' +
                 'static|struct|switch|true|typedef|union|unsigned|void|while';
const cToken = new RegExp([
    /(?<comment>\/\*[^]*?\*\/|\/\/.*)/.source,
    /(?<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/.source,
    `(?<keyword>#\\w+|\\b(?:${keywords})\\b)`,
    /(?<coir>\b(?:coir|COIR)_\w+)/.source,
    /\w+|[^]/.source,
].join('|'), 'g');

const luaKeywords = 'and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while';
const luaToken = new RegExp([
    /(?<comment>--\[\[[^]*?\]\]|--.*)/.source,
    /(?<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\[\[[^]*?\]\])/.source,
    `(?<keyword>\\b(?:${luaKeywords})\\b)`,
    /(?<coir>\bcoir(?:\.\w+)+)/.source,
    /\w+|[^]/.source,
].join('|'), 'g');

function highlight(text, isLua) {
    return [...text.matchAll(isLua ? luaToken : cToken)].map((match) => {
        const kind = Object.keys(match.groups).find((each) => match.groups[each]);
        return kind ? html`<span class="${kind}">${match[0]}</span>` : match[0];
    });
}

function writeSource({name, url, isLua, sentence, sources}) {
    const links = sources.length > 1 ? sources.map(({file}) => html`<a href="#${file}">${path.basename(file)}</a>`) : [];
    writePage(`${name}-source.html`, `${name}: a Coir example`, html`<header>
<h1>${name}</h1>
<p>${sentence}</p>
<nav><a class="play" href="${url}/">Play</a><a href="./">All examples</a>${links}</nav>
</header>
${sources.map(({file, text}) => html`<section id="${file}"><h2>examples/${file}</h2><pre tabindex="0">${highlight(text, isLua)}</pre></section>\n`)}`);
}

const card = ({name, url, isGame, sentence}) => html`<article class="${isGame ? 'game' : 'example'}">
<a href="${url}/" tabindex="-1"><img src="${url}.png" alt="A screenshot of ${name}" loading="lazy"></a>
<div>
<h2>${name}</h2>
<p>${sentence}</p>
<nav aria-label="${name}"><a class="play" href="${url}/">Play</a><a href="${url}-source.html">Source</a></nav>
</div>
</article>
`;

function makeGallery() {
    const all = names.map(readExample).sort((a, b) => b.isGame - a.isGame);
    all.forEach(takeScreenshot);
    all.forEach(writeSource);
    fs.copyFileSync(new URL('style.css', import.meta.url), path.join(folder, 'style.css'));
    writePage('index.html', 'Coir examples', html`<header>
<h1>Coir examples</h1>
<p>Coir is a 2D game engine for C and Lua. Play each example in your browser, and then read its source.</p>
</header>
<main class="cards">
${all.map(card)}</main>`);
}

try {
    makeGallery();
} catch (error) {
    console.error(`The gallery cannot be made: ${error.message}`);
    process.exitCode = 1;
}
