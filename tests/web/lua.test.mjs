// Lua games, as `coir pack --for web` makes them.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {inEachBrowser, native, root, run, runWithLog, scratch, site} from './rig/rig.mjs';

process.env.COIR_RUNTIMES = `${root}/build/web/share/coir/runtimes`;

// Packs the game in `folder`, and unzips it as scratch/NAME.
function publish(name, folder) {
    run(native('coir'), ['pack', folder, '--for', 'web', '--out', `${name}.zip`]);
    fs.mkdirSync(`${scratch}/${name}`, {recursive: true});
    run('cmake', ['-E', 'tar', 'xf', `../${name}.zip`], `${scratch}/${name}`);
    return `/scratch/${name}/`;
}

inEachBrowser("Lantern's win replays to its end, and prints what it prints on this system", [320, 200], async (tab) => {
    const folder = `${root}/examples/lantern`, file = 'tests/lantern/win.rec';
    await tab.go(`${publish('lantern', folder)}?headless&replay=/${file}`);
    assert.deepEqual(await tab.ends(1_200_000), {state: 'ended', status: '0', message: 'The game has ended.'});

    const expected = runWithLog(native('coir'), ['run', folder, '--headless', '--renderer=sdl', `--replay=${file}`], root);
    assert.deepEqual({lines: tab.lines, errors: tab.errors.splice(0)}, expected);
});

inEachBrowser('a packed Lua game has its title, runs offline, and is updated', [320, 200], async (tab) => {
    const title = `</title>"Zoë's" &amp; game`, game = `${scratch}/source`, name = `offline-${tab.browser}`;
    const release = (version) => {
        fs.mkdirSync(`${game}/assets`, {recursive: true});
        fs.writeFileSync(`${game}/assets/é "1".txt`, version);
        fs.writeFileSync(`${game}/main.lua`, `return { title = [[${title}]], start = function(director)
            print(director:file_read('é "1".txt'))
            director:push(coir.scene(director))
        end }`);
        return publish(name, game);
    };

    const page = release('first');
    await tab.play(page);
    await tab.hears('first');
    assert.equal(await tab.run(() => document.title), title);
    await tab.until('the service worker', () => tab.run(async () =>
        (await navigator.serviceWorker.getRegistration())?.active?.state === 'activated'));

    await tab.go('/tests/web/rig/blank.html');
    site.unreachable = true;
    await tab.play(page);
    await tab.hears('first');
    site.unreachable = false;

    release('second');
    await tab.reload();
    await tab.hears('second');
});

inEachBrowser("a packed game's page shows a script's error", [320, 200], async (tab) => {
    fs.mkdirSync(`${scratch}/faulty`, {recursive: true});
    fs.writeFileSync(`${scratch}/faulty/main.lua`, `local function dig(depth) if depth == 0 then error("too deep") end dig(depth - 1) end
        return { start = function() dig(8) end }`);
    await tab.go(`${publish('fault', `${scratch}/faulty`)}?headless`);
    assert.match((await tab.ends()).message, /^main\.lua:1: too deep/);
    tab.errors.length = 0;
});
