// Gives each file of tests a server and browsers, and each test a tab.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {after, test} from 'node:test';

import {Chromium} from './chromium.mjs';
import {Site} from './site.mjs';
import {Firefox, WebKit} from './webdriver.mjs';

export const root = path.resolve(import.meta.dirname, '../../..');
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'coir-web-'));
export const site = new Site();

const pictures = `${root}/build/web/pictures`;
const kinds = {Chromium, Firefox, WebKit}, browsers = new Map();

// Nothing starts until a test needs it, since `after` does not run in a file whose tests are all filtered out.
async function openTab(kind) {
    if (!site.url) {
        fs.mkdirSync(pictures, {recursive: true});
        await site.open({dist: `${root}/dist/web`, pages: `${root}/build/web/tests/web/games/pages`, tests: `${root}/tests`, scratch});
    }
    if (!browsers.has(kind)) {
        browsers.set(kind, new kinds[kind]());
        await browsers.get(kind).start(`${scratch}/profile-${kind}`);
    }
    return browsers.get(kind).openTab(site, pictures);
}

after(async () => {
    await Promise.all([...browsers.values()].map((browser) => browser.close()));
    site.close();
});

process.on('exit', () => fs.rmSync(scratch, {recursive: true, force: true, maxRetries: 10}));

// The test fails if it leaves anything in the tab's `errors`.
export function inTab(name, [width, height], fn, kind = 'Chromium') {
    test(name, {timeout: 3_600_000}, async () => {
        const tab = await openTab(kind);
        try {
            await tab.resize(width, height);
            await fn(tab);
            assert.deepEqual(tab.errors, []);
        } finally {
            site.faults.clear();
            site.unreachable = false;
            await tab.close();
        }
    });
}

export function inEachBrowser(name, size, fn) {
    Object.keys(kinds).forEach((kind) => inTab(`${kind}: ${name}`, size, fn, kind));
}

// The probe's page, with words for its arguments: see tests/app/probe.c.
export const probe = (flags, ...words) => `/pages/probe/?${[flags, ...words.map((word) => `=${encodeURIComponent(word)}`)].join('&')}`;

// Runs a program of this system, and returns its output. It throws unless the status is zero.
export function run(program, words, cwd = scratch) {
    return execFileSync(program, words, {cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe']});
}

// The same, but it returns what a tab would have heard.
export function runWithLog(program, words, cwd = scratch) {
    const {status, error, stdout, stderr} = spawnSync(program, words, {cwd, encoding: 'utf8'});
    assert.equal(status, 0, error ?? stderr);
    const linesOf = (text) => text.split('\n').slice(0, -1);
    return {lines: linesOf(stdout), errors: linesOf(stderr)};
}

export const native = (name) => `${root}/build/release/${name}`;

// A game of tests/web/native.
export const nativeGame = (name) => `${root}/build/web/native/${name}`;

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
