// Every example runs in its page, and plays there as it does on this system.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {alike, Picture} from './rig/picture.mjs';
import {inTab, native, root, run, scratch, tapSound} from './rig/rig.mjs';

const examples = fs.readdirSync(`${root}/examples`).filter((name) => name.endsWith('.c')).map((name) => name.slice(0, -2));

for (const name of examples) {
    inTab(`${name} draws, and replays this system's recording to the same picture`, [960, 540], async (tab) => {
        await tab.play(`/dist/${name}/`);
        await tab.shows(name, (picture) => picture.share((color) => !alike(color, picture.at(1, 1))) > 0.001);

        run(native(`examples/${name}`), ['--headless', '--frames=150', '--seed=9', `--record=${name}.replay`, `--screenshot=${name}.png`]);
        await tab.go(`/dist/${name}/?headless&replay=/scratch/${name}.replay&screenshot=last.png`);
        assert.deepEqual(await tab.ends(), {state: 'ended', status: '0', message: 'The game has ended.'});
        const alikeShare = new Picture(await tab.saved('last.png')).shareLike(new Picture(fs.readFileSync(`${scratch}/${name}.png`)), 12);
        assert.ok(alikeShare > 0.98, `only ${alikeShare} of the pixels are alike`);
    });
}

inTab('sound starts at the first gesture, and stops while the tab is hidden', [480, 270], async (tab) => {
    const loudness = () => tab.run(() => window.loudness());
    await tab.beforeEachPage(tapSound);
    await tab.play('/dist/sound/');
    await tab.frames(20);
    assert.deepEqual(await tab.run(() => [window.sound.state, window.loudness()]), ['suspended', 0]);

    await tab.press('x');
    await tab.until('sound', async () => await loudness() > 0.02);
    await tab.whileHidden(() => tab.until('silence', async () => await loudness() === 0));
    await tab.until('sound again', async () => await loudness() > 0.02);
});

for (const name of ['text', 'controls']) {
    inTab(`${name} looks the same after a lost context`, [960, 540], async (tab) => {
        await tab.play(`/dist/${name}/`);
        const before = await tab.picture(`${name}-before`);
        await tab.whileContextIsLost(() => tab.shows(`${name}-lost`, (picture) => picture.shareLike(before, 3) < 0.5));
        await tab.shows(`${name}-restored`, (picture) => picture.shareLike(before, 3) > 0.97);
    });
}

inTab('the recordings that are kept from the first release replay', [64, 40], async (tab) => {
    const kept = [['/pages/kept/', 'random.rec&=kept%20since%200.1'], ['/dist/clicker/', 'clicker.rec'], ['/pages/kept/', 'killed.rec']];
    for (const [page, recording] of kept) {
        await tab.go(`${page}?headless&replay=/tests/replay/kept/${recording}`);
        assert.deepEqual(await tab.ends(), {state: 'ended', status: '0', message: 'The game has ended.'});
        assert.match(tab.errors.shift(), /has format 1/);
    }
    assert.match(tab.errors.pop(), /killed.rec: the recording is cut short/);
});
