// A tab, and what a player can do to it.
import fs from 'node:fs';
import {setTimeout as sleep} from 'node:timers/promises';

import {Picture} from './picture.mjs';

// Only a failure waits this long.
const patience = 240_000;

export class Tab {
    lines = [];  // what the game has printed
    errors = []; // the console's errors, and WebGL's complaints
    #browser;
    #session;
    #target;
    #site;
    #pictures;
    #heard = 0;

    async open(browser, site, pictures) {
        [this.#browser, this.#site, this.#pictures] = [browser, site, pictures];
        this.#target = await browser.send('Target.createTarget', {url: 'about:blank'});
        this.#session = (await browser.send('Target.attachToTarget', {...this.#target, flatten: true})).sessionId;
        browser.on(this.#session, (method, details) => this.#note(method, details));
        await Promise.all(['Runtime', 'Log', 'Page'].map((domain) => this.send(`${domain}.enable`)));
    }

    #note(method, {type, args, entry, exceptionDetails}) {
        if (method === 'Runtime.consoleAPICalled') {
            (type === 'log' ? this.lines : this.errors).push(args.map((each) => each.value ?? each.description).join(' '));
        } else if (method === 'Runtime.exceptionThrown') {
            this.errors.push(exceptionDetails.exception?.description ?? exceptionDetails.text);
        } else if (method === 'Log.entryAdded' && (entry.level === 'error' || /INVALID_/.test(entry.text))) {
            this.errors.push(entry.text);
        }
    }

    send(method, params) {
        return this.#browser.send(method, params, this.#session);
    }

    close() {
        return this.#browser.send('Target.closeTarget', this.#target);
    }

    // Runs a function in the page, which does not count as a gesture.
    async run(fn, ...values) {
        const expression = `(${fn})(...${JSON.stringify(values)})`;
        const {result, exceptionDetails} = await this.send('Runtime.evaluate', {expression, awaitPromise: true, returnByValue: true});
        if (exceptionDetails) {
            throw new Error(exceptionDetails.exception.description);
        }
        return result.value;
    }

    beforeEachPage(fn, ...values) {
        return this.send('Page.addScriptToEvaluateOnNewDocument', {source: `(${fn})(...${JSON.stringify(values)})`});
    }

    // ---- Waiting ----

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

    go(path) {
        return this.send('Page.navigate', {url: this.#site.url + path});
    }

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
        await this.send('Page.reload');
        await this.#started();
    }

    resize(width, height, deviceScaleFactor = 1) {
        return this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor, mobile: false});
    }

    // Opens a second tab on the same site, in front, and gives it to `fn`.
    async besideAnother(fn) {
        const other = new Tab();
        await other.open(this.#browser, this.#site, this.#pictures);
        await fn(other);
        await this.send('Page.bringToFront');
        await other.close();
        this.errors.push(...other.errors);
    }

    // Opens another tab in front while `fn` runs.
    async whileHidden(fn) {
        const other = await this.#browser.send('Target.createTarget', {url: 'about:blank'});
        await this.until('the tab to hide', () => this.run(() => document.hidden));
        await fn();
        await this.send('Page.bringToFront');
        await this.#browser.send('Target.closeTarget', other);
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
        const png = Buffer.from((await this.send('Page.captureScreenshot', {optimizeForSpeed: true})).data, 'base64');
        fs.writeFileSync(`${this.#pictures}/${name}.png`, png);
        return new Picture(png);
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

    // ---- Input, which the page cannot tell from a person's ----

    async click(x, y, button = 'left') {
        await this.send('Input.dispatchMouseEvent', {type: 'mouseMoved', x, y});
        for (const type of ['mousePressed', 'mouseReleased']) {
            await this.send('Input.dispatchMouseEvent', {type, x, y, button, clickCount: 1});
        }
    }

    // A small letter, or a name such as ArrowLeft. `meanwhile` runs while it is down.
    async press(key, meanwhile = () => {}) {
        const named = key.length > 1 ? {key, code: key} : {key, code: `Key${key.toUpperCase()}`, text: key};
        await this.send('Input.dispatchKeyEvent', {type: 'keyDown', ...named});
        await meanwhile();
        await this.send('Input.dispatchKeyEvent', {type: 'keyUp', ...named});
    }

    // `type` is Start, Move, End or Cancel, and each finger is [id, x, y].
    touch(type, ...fingers) {
        return this.send('Input.dispatchTouchEvent', {type: `touch${type}`, touchPoints: fingers.map(([id, x, y]) => ({id, x, y}))});
    }
}
