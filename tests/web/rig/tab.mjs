// A tab of any browser, and what a player can do to it. Each browser's own class adds run, go, resize, click, press and the like.
import fs from 'node:fs';
import {setTimeout as sleep} from 'node:timers/promises';

import {Picture} from './picture.mjs';

// Only a failure waits this long.
const patience = 240_000;

export class Tab {
    lines = [];  // what the game has printed
    errors = []; // the console's errors, and WebGL's complaints
    allowed = null; // a pattern for warnings that are not counted as errors
    size = null; // what pictures are cut to, if the window is larger
    #heard = 0;

    constructor(browser, site, pictures) {
        Object.assign(this, {browser, site, pictures});
    }

    // ---- Waiting ----

    logged(type, line) {
        if (type === 'log') {
            this.lines.push(line);
        } else if (!this.allowed?.test(line)) {
            this.errors.push(line);
        }
    }

    // Returns the first true value of `look`. An error that nobody has taken ends the wait.
    async until(what, look, {despiteErrors = false, limit = patience} = {}) {
        for (const end = Date.now() + limit; ; await sleep(100)) {
            const found = await look();
            if (found) {
                return found;
            }
            if (Date.now() > end || (this.errors.length > 0 && !despiteErrors)) {
                throw new Error([`waited in vain for ${what}`, ...this.lines.slice(-20), ...this.errors].join('\n'));
            }
        }
    }

    // Each in turn, after the last line that was waited for. A text matches the start of a line.
    async hears(...texts) {
        for (const text of texts) {
            this.#heard = await this.until(`"${text}"`, () => 1 + this.lines.findIndex((line, i) => i >= this.#heard && line.startsWith(text)));
        }
        return this.lines[this.#heard - 1];
    }

    async frames(count) {
        await this.run(async (left) => {
            while (left-- > 0) {
                await new Promise(requestAnimationFrame);
            }
        }, count);
    }

    state() {
        return this.run(() => ({
            ...document.documentElement?.dataset,
            message: document.getElementById('message')?.textContent,
        }));
    }

    async ends(limit) {
        await this.until('the end', async () => ['ended', 'failed'].includes((await this.state()).state), {despiteErrors: true, limit});
        return this.state();
    }

    // ---- The browser ----

    async #started() {
        await this.until('the game to start', async () => ![undefined, 'loading'].includes((await this.state().catch(() => ({}))).state));
        await this.frames(3);
    }

    async play(path) {
        await this.go(path);
        await this.#started();
    }

    async reload() {
        await this.run(() => delete document.documentElement.dataset.state);
        await this.startReload();
        await this.#started();
    }

    async whileContextIsLost(fn) {
        await this.run(() => new Promise((resolve) => {
            const canvas = document.getElementById('canvas');
            canvas.addEventListener('webglcontextlost', () => resolve());
            window.loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
            window.loser.loseContext();
        }));
        await fn();
        await this.run(() => new Promise((resolve) => {
            document.getElementById('canvas').addEventListener('webglcontextrestored', () => resolve());
            window.loser.restoreContext();
        }));
    }

    // What the player sees. It is kept as NAME.png.
    async picture(name) {
        const png = Buffer.from(await this.screenshot(), 'base64');
        fs.writeFileSync(`${this.pictures}/${name}${this.browser === 'Chromium' ? '' : `-${this.browser}`}.png`, png);
        return new Picture(png, this.size);
    }

    shows(name, test) {
        return this.until(`the picture "${name}"`, async () => {
            const picture = await this.picture(name);
            return test(picture) && picture;
        });
    }

    // The bytes behind a link that saves a file.
    async saved(name) {
        return Buffer.from(await this.run(async (file) => {
            const link = [...document.links].find((each) => each.download === file);
            return (await (await fetch(link.href)).bytes()).toBase64();
        }, name), 'base64');
    }
}
