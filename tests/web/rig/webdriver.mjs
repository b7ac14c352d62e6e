// Firefox and WebKit. Each has its own X server, since neither has WebGL here without one.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import {setTimeout as sleep} from 'node:timers/promises';

import {Tab} from './tab.mjs';

// Resolves to the first match in what a process writes to `stream`.
function awaitOutput(child, stream, pattern) {
    return new Promise((resolve, reject) => {
        let text = '';
        stream.on('data', (more) => pattern.test(text += more) && resolve(pattern.exec(text)));
        child.on('error', reject).on('exit', () => reject(new Error(`${child.spawnfile} has ended: ${text}`)));
    });
}

async function end(child) {
    if (child?.kill()) {
        await once(child, 'exit');
    }
}

class BrowserOnX {
    #server;

    // Returns the environment for the browser.
    async startX(home) {
        fs.mkdirSync(home, {recursive: true});
        this.#server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '800x640x24', '-nolisten', 'tcp'], {stdio: ['ignore', 'pipe', 'ignore']});
        const [, display] = await awaitOutput(this.#server, this.#server.stdout, /(\d+)\n/);
        return {PATH: process.env.PATH, HOME: home, DISPLAY: `:${display}`, LANG: 'C.UTF-8', NO_AT_BRIDGE: '1', LIBGL_ALWAYS_SOFTWARE: '1'};
    }

    async close() {
        await end(this.process);
        await end(this.#server);
    }

    async openTab(site, pictures) {
        const tab = new WebDriverTab(this, site, pictures);
        await tab.open();
        return tab;
    }
}

// ---- Firefox, by WebDriver BiDi ----

// It resolves no names, and asks for no updates and sends no reports.
const firefoxPreferences = {
    'network.dns.disabled': true,
    'network.proxy.type': 0,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'network.trr.mode': 5,
    'app.update.disabledForTesting': true,
    'app.normandy.enabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
    'datareporting.healthreport.uploadEnabled': false,
    'toolkit.telemetry.enabled': false,
    'extensions.update.enabled': false,
    'media.gmp-manager.updateEnabled': false,
    'dom.push.connection.enabled': false,
    'browser.region.update.enabled': false,
    'services.settings.server': 'data:,#remote-settings-dummy/v1',
    'webgl.force-enabled': true,
};

export class Firefox extends BrowserOnX {
    name = 'Firefox';
    #socket;
    #calls = new Map();
    #lastId = 0;
    #context;
    #soundServer;

    // With no sound device, Firefox never starts a page's sound. Returns the address of one that plays nothing.
    async #startSound(home) {
        const socket = `${home}/sound`;
        const modules = ['module-null-sink', `module-native-protocol-unix socket=${socket} auth-anonymous=1`];
        this.#soundServer = spawn('pulseaudio', ['-n', '--exit-idle-time=-1', '--log-level=info', ...modules.map((module) => `--load=${module}`)],
            {env: {PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home}, stdio: ['ignore', 'ignore', 'pipe']});
        await awaitOutput(this.#soundServer, this.#soundServer.stderr, /Daemon startup complete/);
        return `unix:${socket}`;
    }

    async close() {
        await super.close();
        await end(this.#soundServer);
    }

    async start(profile) {
        const env = {...await this.startX(profile), PULSE_SERVER: await this.#startSound(profile),
                     MOZ_REMOTE_SETTINGS_DEVTOOLS: '1', MOZ_CRASHREPORTER_DISABLE: '1'};
        fs.writeFileSync(`${profile}/user.js`,
            Object.entries(firefoxPreferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`).join(''));
        this.process = spawn('firefox-esr', ['--no-remote', '--profile', profile, '--remote-debugging-port=0', 'about:blank'],
            {env, stdio: ['ignore', 'ignore', 'pipe']});
        const [, url] = await awaitOutput(this.process, this.process.stderr, /listening on (ws:\S+)\n/);

        this.#socket = new WebSocket(`${url}/session`);
        this.#socket.onmessage = ({data}) => {
            const {id, result, error, message} = JSON.parse(data), call = this.#calls.get(id);
            this.#calls.delete(id);
            error ? call?.reject(new Error(`${error}: ${message}`)) : call?.resolve(result);
        };
        this.#socket.onclose = () => this.#calls.forEach(({reject}) => reject(new Error('Firefox has ended')));
        await once(this.#socket, 'open');
        await this.#send('session.new', {capabilities: {alwaysMatch: {unhandledPromptBehavior: 'accept'}}});

        // In the first tab, the address bar would keep the focus.
        this.#context = (await this.#send('browsingContext.create', {type: 'tab'})).context;
        await this.#send('browsingContext.activate', {context: this.#context});
    }

    #send(method, params) {
        const id = ++this.#lastId;
        this.#socket.send(JSON.stringify({id, method, params}));
        return new Promise((resolve, reject) => this.#calls.set(id, {resolve, reject}));
    }

    navigate(url) {
        return this.#send('browsingContext.navigate', {context: this.#context, url, wait: 'complete'});
    }

    // The expression gives a string, or the promise of one.
    async evaluate(expression) {
        const {result, exceptionDetails} = await this.#send('script.evaluate', {expression, target: {context: this.#context}, awaitPromise: true});
        if (exceptionDetails) {
            throw new Error(exceptionDetails.text);
        }
        return result.value;
    }

    perform(source) {
        return this.#send('input.performActions', {context: this.#context, actions: [source]});
    }

    resize(width, height) {
        return this.#send('browsingContext.setViewport', {context: this.#context, viewport: {width, height}});
    }

    async screenshot() {
        return (await this.#send('browsingContext.captureScreenshot', {context: this.#context})).data;
    }
}

// ---- WebKitGTK's MiniBrowser, by classic WebDriver ----

async function freePort() {
    const server = net.createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const {port} = server.address();
    await once(server.close(), 'close');
    return port;
}

export class WebKit extends BrowserOnX {
    name = 'WebKit';
    #url;

    async start(profile) {
        const env = await this.startX(profile), port = await freePort();
        this.process = spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {env, stdio: 'ignore'});
        await once(this.process, 'spawn');
        this.#url = `http://127.0.0.1:${port}`;
        while (!await this.#send('GET', '/status').catch(() => null)) {
            if (this.process.exitCode !== null) {
                throw new Error('WebKitWebDriver has ended');
            }
            await sleep(100);
        }
        const capabilities = {alwaysMatch: {unhandledPromptBehavior: 'accept', timeouts: {script: 240_000}}};
        this.#url += `/session/${(await this.#send('POST', '/session', {capabilities})).sessionId}`;
    }

    async #send(method, path, body) {
        const {value} = await (await fetch(this.#url + path, {method, body: JSON.stringify(body)})).json();
        if (value?.error) {
            throw new Error(`${path}: ${value.error}: ${value.message}`);
        }
        return value;
    }

    async close() {
        await this.#send('DELETE', '').catch(() => {});
        await super.close();
    }

    navigate(url) {
        return this.#send('POST', '/url', {url});
    }

    evaluate(expression) {
        return this.#send('POST', '/execute/sync', {script: `return ${expression}`, args: []});
    }

    perform(source) {
        return this.#send('POST', '/actions', {actions: [source]});
    }

    // Its window cannot be as narrow as a phone, so the page's root is made that size, and pictures are cut to it.
    async resize(width, height) {
        await this.#send('POST', '/window/rect', {x: 0, y: 0, width: Math.max(width, 600), height: height + 200});
    }

    screenshot() {
        return this.#send('GET', '/screenshot');
    }
}

// ---- A tab of either ----

// WebDriver's codes for keys that have names.
const keyCodes = {
    Backspace: '\uE003', Tab: '\uE004', Enter: '\uE006', Shift: '\uE008', Control: '\uE009', Alt: '\uE00A', Escape: '\uE00C',
    End: '\uE010', ArrowLeft: '\uE012', ArrowUp: '\uE013', ArrowRight: '\uE014', ArrowDown: '\uE015',
};

// Runs first in each page, since classic WebDriver cannot read the console.
function keepConsole() {
    window.heard = [];
    for (const type of ['log', 'warn', 'error']) {
        console[type] = (...values) => window.heard.push([type, values.join(' ')]);
    }
    addEventListener('error', ({message}) => console.error(message));
    addEventListener('unhandledrejection', ({reason}) => console.error(reason));
}

function confine(width, height) {
    const style = `:root { width: ${width}px !important; height: ${height}px !important; contain: strict; }`;
    if (window === top) {
        document.head.append(Object.assign(document.createElement('style'), {textContent: style}));
    }
}

class WebDriverTab extends Tab {
    #browser;

    constructor(browser, site, pictures) {
        super(browser.name, site, pictures);
        this.#browser = browser;
    }

    async open() {
        await this.go('/tests/web/rig/blank.html');
        await this.run(() => localStorage.clear());
        this.beforeEachPage(keepConsole);
    }

    async close() {
        this.site.scripts = [];
        await this.#browser.navigate('about:blank');
    }

    beforeEachPage(fn, ...values) {
        this.site.scripts.push(`(${fn})(...${JSON.stringify(values)})`);
    }

    // Each call also fetches what the console has had.
    async run(fn, ...values) {
        const {value, heard} = JSON.parse(await this.#browser.evaluate(`(async () => JSON.stringify(
            {value: await (${fn})(...${JSON.stringify(values)}), heard: window.heard?.splice(0) ?? []}))()`));
        heard.forEach(([type, line]) => this.logged(type, line));
        return value;
    }

    async until(what, look, options) {
        return super.until(what, async () => {
            await this.run(() => {});
            return look();
        }, options);
    }

    go(path) {
        return this.#browser.navigate(this.site.url.replace('localhost', '127.0.0.1') + path);
    }

    async startReload() {
        await this.#browser.navigate(await this.run(() => location.href));
    }

    resize(width, height) {
        if (this.browser === 'WebKit') {
            this.size = [width, height];
            this.beforeEachPage(confine, width, height);
        }
        return this.#browser.resize(width, height);
    }

    screenshot() {
        return this.#browser.screenshot();
    }

    click(x, y) {
        const actions = [{type: 'pointerMove', x, y}, {type: 'pointerDown', button: 0}, {type: 'pointerUp', button: 0}];
        return this.#browser.perform({type: 'pointer', id: 'mouse', parameters: {pointerType: 'mouse'}, actions});
    }

    async press(key, meanwhile = () => {}) {
        const perform = (type) => this.#browser.perform({type: 'key', id: 'keys', actions: [{type, value: keyCodes[key] ?? key}]});
        await perform('keyDown');
        await meanwhile();
        await perform('keyUp');
    }
}
