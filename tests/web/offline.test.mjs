// A packaged page: installing it, running it offline and updating it. Its two versions are the form and the probe.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {Picture} from './rig/picture.mjs';
import {inEachBrowser, inTab, root, run, scratch, site} from './rig/rig.mjs';

const size = [320, 200], titles = {form: 'Form', probe: 'Probe é'};
const tool = (name, ...words) => run(process.execPath, [`${root}/cmake/web/${name}.mjs`, ...words]);

// Puts `game` in scratch/FOLDER, with a page and a style sheet of its own.
function publish(folder, game, {packaged = true, icon = ''} = {}) {
    fs.writeFileSync(`${scratch}/own.html`, `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="own style.css">
        <canvas id="canvas" style="width: 320px; height: 200px"></canvas><script src="{{script}}"></script>`);
    fs.writeFileSync(`${scratch}/own style.css`, `:root { --game: ${game}; }`);
    tool('pack', `${root}/build/web/tests/web/games/${game}.js`, packaged ? 'built' : folder, 'own.html');
    if (packaged) {
        tool('installable', 'built', folder, 'Zoë\'s "game"', icon, 'own style.css');
    }
    fs.copyFileSync(`${scratch}/own style.css`, `${scratch}/${folder}/own style.css`);
}

async function isWhole(tab, game) {
    const seen = await tab.run(() => [document.documentElement.dataset.state, document.title,
                                      getComputedStyle(document.documentElement).getPropertyValue('--game')]);
    assert.deepEqual(seen, ['running', titles[game], game]);
}

async function install(tab, folder, game) {
    publish(folder, game);
    await tab.play(`/scratch/${folder}/`);
    await tab.until('the service worker', () => tab.run(async () => {
        const registration = await navigator.serviceWorker.getRegistration();
        return registration?.scope === location.href && registration.active?.state === 'activated';
    }));
}

async function launchOffline(tab, folder) {
    await tab.go('/tests/web/rig/blank.html');
    site.unreachable = true;
    await tab.play(`/scratch/${folder}/index.html?seed=1`);
    site.unreachable = false;
}

inTab('a packaged page can be installed', size, async (tab) => {
    await install(tab, 'installed', 'form');
    assert.deepEqual((await tab.send('Page.getInstallabilityErrors')).installabilityErrors, []);
    const {errors, data} = await tab.send('Page.getAppManifest');
    assert.deepEqual([errors, JSON.parse(data).name], [[], 'Zoë\'s "game"']);

    const iconUrl = await tab.run(() => document.querySelector('link[rel=apple-touch-icon]').href);
    const icon = new Picture(Buffer.from(await (await fetch(iconUrl)).arrayBuffer()));
    assert.deepEqual([icon.width, icon.height, icon.at(256, 256)], [512, 512, [24, 27, 43]]);
    assert.ok(icon.share(([red]) => red > 200) > 0.1);

    assert.throws(() => publish('refused', 'form', {icon: `${root}/tests/replay/kept/tiles.png`}), /tiles.png is \d+ x \d+, and must be square/);
    assert.throws(() => publish('refused', 'form', {icon: 'own.html'}), /own.html is not a PNG/);
});

inEachBrowser('a packaged page runs offline, and a reload brings a new version', size, async (tab) => {
    await install(tab, tab.browser, 'form');
    await launchOffline(tab, tab.browser);
    await isWhole(tab, 'form');

    publish(tab.browser, 'probe');
    await tab.reload();
    await isWhole(tab, 'probe');
    await launchOffline(tab, tab.browser);
    await isWhole(tab, 'probe');
});

inTab('an update that does not arrive whole leaves the old version', size, async (tab) => {
    await install(tab, 'updated', 'form');
    const old = (name) => [name, ((bytes) => (response) => response.end(bytes))(fs.readFileSync(`${scratch}/updated/${name}`))];
    const faults = [
        ['game.offline.json', (response) => response.writeHead(503).end()],
        old('index.html'),
        ['game.js', (response) => response.writeHead(404).end()],
        ['game.wasm', (response, bytes) => response.write(bytes.subarray(0, 5000), () => response.destroy())],
        old('game.wasm'),
        old('own style.css'),
    ];
    publish('updated', 'probe');
    for (const [name, fault] of faults) {
        site.faults.set(`/scratch/updated/${encodeURIComponent(name)}`, fault);
        await tab.reload();
        await isWhole(tab, 'form');
        site.faults.clear();
    }
    await launchOffline(tab, 'updated');
    await isWhole(tab, 'form');
    await tab.reload();
    await isWhole(tab, 'probe');

    // Nothing of the old version is left after another launch.
    await tab.reload();
    const cached = await tab.run(async () => (await (await caches.open((await caches.keys())[0])).keys()).length);
    assert.equal(cached, 1 + JSON.parse(fs.readFileSync(`${scratch}/updated/game.offline.json`)).files.length);
});

inTab('a slow update does not hold up a launch, and is there for the next', size, async (tab) => {
    await install(tab, 'slow', 'form');
    publish('slow', 'probe');
    const held = Promise.withResolvers();
    site.faults.set('/scratch/slow/game.wasm', (response, bytes) => held.promise.then(() => response.end(bytes)));
    await tab.play('/scratch/slow/?again');
    await isWhole(tab, 'form');

    held.resolve();
    await tab.until('the update', () => tab.run(async () =>
        (await (await caches.match('game.offline.json')).json()).version !== document.querySelector('[name=coir-version]').content));
    assert.match(await tab.run(async () => (await fetch('own style.css')).text()), /form/);
    await launchOffline(tab, 'slow');
    await isWhole(tab, 'probe');
});

inTab('games on one site do not clash, even one inside the folder of another', size, async (tab) => {
    const games = [['outer', 'form'], ['outer/inner', 'probe'], ['outer2', 'probe']];
    for (const [folder, game] of games) {
        await install(tab, folder, game);
    }
    await tab.play('/scratch/outer/');
    for (const [folder, game] of games) {
        await launchOffline(tab, folder);
        await isWhole(tab, game);
    }
});

inTab('a build that is not packaged replaces one that was', size, async (tab) => {
    await install(tab, 'replaced', 'form');
    fs.rmSync(`${scratch}/replaced`, {recursive: true});
    publish('replaced', 'probe', {packaged: false});
    await tab.reload();
    await isWhole(tab, 'probe');
    assert.deepEqual(await tab.run(async () => [await navigator.serviceWorker.getRegistrations(), await caches.keys()]), [[], []]);
});

inTab('a page of its own with no place for messages still says that its script is missing', size, async (tab) => {
    publish('bare', 'form', {packaged: false});
    fs.rmSync(`${scratch}/bare/game.js`);
    await tab.go('/scratch/bare/');
    assert.match((await tab.ends()).message, /game.js is missing/);
    assert.ok(await tab.run(() => window.message.checkVisibility()));
    assert.match(tab.errors.pop(), /404/);
});
