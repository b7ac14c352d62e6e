// Headless Chromium, spoken to in its DevTools protocol over a pipe. A tab that is behind another is really hidden.
import {spawn} from 'node:child_process';
import {EventEmitter, once} from 'node:events';

import {ChromiumTab} from './chromium-tab.mjs';

const flags = [
    '--headless', '--remote-debugging-pipe', '--no-first-run', '--mute-audio', '--disable-dev-shm-usage',
    '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--force-color-profile=srgb',
    '--autoplay-policy=document-user-activation-required',
    '--disable-background-networking', '--disable-component-update', '--no-proxy-server',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost',
    // On a busy machine it would take a slow frame for a hang.
    '--disable-gpu-watchdog',
    // Its sandbox refuses root.
    ...process.getuid() === 0 ? ['--no-sandbox'] : [],
];

// Emits each event of a tab under the name of that tab's session.
export class Chromium extends EventEmitter {
    #process;
    #calls = new Map();
    #lastId = 0;

    start(profile) {
        this.#process = spawn('chromium', [...flags, `--user-data-dir=${profile}`, 'about:blank'],
            {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
        this.#process.on('exit', () => this.#calls.forEach(({reject}) => reject(new Error('Chromium has ended'))));

        let rest = '';
        this.#process.stdio[4].setEncoding('utf8').on('data', (text) => {
            const messages = (rest + text).split('\0');
            rest = messages.pop();
            messages.forEach((message) => this.#receive(JSON.parse(message)));
        });
    }

    #receive({id, result, error, sessionId, method, params}) {
        const call = this.#calls.get(id);
        this.#calls.delete(id);
        if (!call) {
            this.emit(sessionId ?? 'browser', method, params);
        } else if (error) {
            call.reject(new Error(`${call.method}: ${error.message}`));
        } else {
            call.resolve(result);
        }
    }

    send(method, params = {}, sessionId = undefined) {
        const id = ++this.#lastId;
        this.#process.stdio[3].write(JSON.stringify({id, method, params, sessionId}) + '\0');
        return new Promise((resolve, reject) => this.#calls.set(id, {method, resolve, reject}));
    }

    async openTab(site, pictures) {
        const tab = new ChromiumTab(this, site, pictures);
        await tab.open();
        await tab.send('Storage.clearDataForOrigin', {origin: site.url, storageTypes: 'local_storage,service_workers,cache_storage'});
        return tab;
    }

    async close() {
        const ended = once(this.#process, 'exit');
        this.send('Browser.close').catch(() => {});
        await ended;
    }
}
