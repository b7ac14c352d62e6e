// A tab of Chromium, which can also touch, compose text, hide and change its density.
import {Tab} from './tab.mjs';

// As the DevTools protocol numbers them.
const modifierBits = {Alt: 1, Control: 2, Meta: 4, Shift: 8};
const virtualKeys = {Backspace: 8, Tab: 9, Enter: 13, Escape: 27, End: 35, ArrowLeft: 37, ArrowRight: 39, ArrowDown: 40,
    Process: 229, Unidentified: 229};

export class ChromiumTab extends Tab {
    dialogs = []; // the type of each that has opened. All are accepted
    #browser;
    #session;
    #target;
    #modifiers = 0;

    constructor(browser, site, pictures) {
        super('Chromium', site, pictures);
        this.#browser = browser;
    }

    async open() {
        const browser = this.#browser;
        this.#target = await browser.send('Target.createTarget', {url: 'about:blank'});
        this.#session = (await browser.send('Target.attachToTarget', {...this.#target, flatten: true})).sessionId;
        browser.on(this.#session, (method, details) => this.#note(method, details));
        await Promise.all(['Runtime', 'Log', 'Page'].map((domain) => this.send(`${domain}.enable`)));
    }

    #note(method, {type, args, entry, exceptionDetails}) {
        if (method === 'Runtime.consoleAPICalled') {
            this.logged(type, args.map((each) => each.value ?? each.description).join(' '));
        } else if (method === 'Runtime.exceptionThrown') {
            this.errors.push(exceptionDetails.exception?.description ?? exceptionDetails.text);
        } else if (method === 'Log.entryAdded' && (entry.level === 'error' || /INVALID_/.test(entry.text))) {
            this.errors.push(entry.text);
        } else if (method === 'Page.javascriptDialogOpening') {
            this.dialogs.push(type);
            this.send('Page.handleJavaScriptDialog', {accept: true});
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

    // ---- The browser ----

    go(path) {
        return this.send('Page.navigate', {url: this.site.url + path});
    }

    startReload() {
        return this.send('Page.reload');
    }

    async screenshot() {
        return (await this.send('Page.captureScreenshot', {optimizeForSpeed: true})).data;
    }

    resize(width, height, deviceScaleFactor = 1) {
        return this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor, mobile: false});
    }

    // Opens a second tab on the same site, in front, and gives it to `fn`.
    async besideAnother(fn) {
        const other = new ChromiumTab(this.#browser, this.site, this.pictures);
        await other.open();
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

    // ---- Input, which the page cannot tell from a person's ----

    async click(x, y, button = 'left') {
        await this.send('Input.dispatchMouseEvent', {type: 'mouseMoved', x, y});
        for (const type of ['mousePressed', 'mouseReleased']) {
            await this.send('Input.dispatchMouseEvent', {type, x, y, button, clickCount: 1});
        }
    }

    // A small letter, or a name such as ArrowLeft. `meanwhile` runs while it is down.
    async press(key, meanwhile = () => {}) {
        const named = key.length > 1 ? {key, code: key in modifierBits ? `${key}Left` : key, windowsVirtualKeyCode: virtualKeys[key]}
            : {key, code: `Key${key.toUpperCase()}`, windowsVirtualKeyCode: key.toUpperCase().charCodeAt(0), text: this.#modifiers & 7 ? '' : key};
        await this.send('Input.dispatchKeyEvent', {type: 'keyDown', ...named, modifiers: this.#modifiers |= modifierBits[key]});
        await meanwhile();
        await this.send('Input.dispatchKeyEvent', {type: 'keyUp', ...named, modifiers: this.#modifiers &= ~modifierBits[key]});
    }

    // What an input method shows before it commits.
    compose(text) {
        return this.send('Input.imeSetComposition', {text, selectionStart: text.length, selectionEnd: text.length});
    }

    commit(text) {
        return this.send('Input.insertText', {text});
    }

    async tap(x, y) {
        await this.touch('Start', [1, x, y]);
        await this.frames(2);
        await this.touch('End');
    }

    // `type` is Start, Move, End or Cancel, and each finger is [id, x, y].
    touch(type, ...fingers) {
        return this.send('Input.dispatchTouchEvent', {type: `touch${type}`, touchPoints: fingers.map(([id, x, y]) => ({id, x, y}))});
    }
}
