// Gives each file of tests a server and a browser, and each test a tab.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {after, before, test} from 'node:test';

import {Chromium} from './chromium.mjs';
import {Site} from './site.mjs';
import {Tab} from './tab.mjs';

export const root = path.resolve(import.meta.dirname, '../../..');
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'coir-web-'));
export const site = new Site();

const pictures = `${root}/build/web/pictures`;
let browser;

before(async () => {
    fs.mkdirSync(pictures, {recursive: true});
    await site.open({dist: `${root}/dist/web`, pages: `${root}/build/web/tests/web/games/pages`, tests: `${root}/tests`, scratch});
    browser = new Chromium(`${scratch}/profile`);
});

after(async () => {
    await browser.close();
    site.close();
    fs.rmSync(scratch, {recursive: true, maxRetries: 10});
});

// The test fails if it leaves anything in the tab's `errors`.
export function inTab(name, [width, height], fn) {
    test(name, {timeout: 3_600_000}, async () => {
        const tab = new Tab();
        await tab.open(browser, site, pictures);
        try {
            await tab.send('Storage.clearDataForOrigin', {origin: site.url, storageTypes: 'local_storage'});
            await tab.resize(width, height);
            await fn(tab);
            assert.deepEqual(tab.errors, []);
        } finally {
            site.faults.clear();
            await tab.close();
        }
    });
}

// The probe's page, with words for its arguments: see tests/app/probe.c.
export const probe = (flags, ...words) => `/pages/probe/?${[flags, ...words.map((word) => `=${encodeURIComponent(word)}`)].join('&')}`;

// Runs a program of this system, and returns its output. It throws unless the status is zero.
export function run(program, words, cwd = scratch) {
    return execFileSync(program, words, {cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe']});
}

export const native = (name) => `${root}/build/release/${name}`;

// Listens to what the page sends to the speakers. window.loudness() is the peak of its last moment.
export function tapSound() {
    const connect = AudioNode.prototype.connect;
    window.loudness = () => 0;
    AudioNode.prototype.connect = function (to) {
        const analyser = new AnalyserNode(this.context, {fftSize: 16384}), samples = new Float32Array(16384);
        window.sound = this.context;
        window.loudness = () => {
            analyser.getFloatTimeDomainData(samples);
            return Math.max(...samples.map(Math.abs));
        };
        connect.call(this, analyser);
        return connect.call(this, to);
    };
}
