// Going back in a replay and taking over, in a page, with tests/app/traveller.c. Its window is 400 x 200.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {alike} from './rig/picture.mjs';
import {inEachBrowser, inTab, nativeGame, run, scratch} from './rig/rig.mjs';

const size = [400, 200];
const red = [255, 0, 0];

// The red square of that frame is on the screen.
const standsAt = (tab, frame) => tab.shows('rewind', (picture) =>
    [-1, 0, 9, 10].map((x) => alike(picture.at(frame % 300 + x, 5), red)).join() === 'false,true,true,false');

async function watch(tab, frame) {
    run(nativeGame('traveller'), ['--headless', '--frames', '380', '--record', 'travel.rec']);
    await tab.play(`/pages/traveller/?replay=/scratch/travel.rec&pause-at=${frame}`);
    await standsAt(tab, frame);
}

inEachBrowser('a replay steps back, has a timeline, and prints nothing twice', size, async (tab) => {
    await watch(tab, 250);
    await tab.press('ArrowLeft');
    await standsAt(tab, 249);
    await tab.until('the cover to go', () => tab.run(() => !document.getElementById('coir-cover')));
    await tab.click(110, 169);
    await standsAt(tab, 100);
    await tab.click(262, 169);
    await standsAt(tab, 252);
    assert.deepEqual(tab.lines, ['start of edition 1', ...Array.from({length: 252}, (_, i) => `frame ${i + 1}`)]);
});

inTab('the old picture stays on the screen while the game starts again', size, async (tab) => {
    await watch(tab, 250);

    // The new instance waits until the test has looked.
    await tab.run(() => {
        const {instantiate} = WebAssembly;
        WebAssembly.instantiate = (...values) => new Promise((resolve) => {
            window.goOn = () => resolve(instantiate(...values));
        });
    });
    await tab.press('ArrowLeft');
    await tab.until('the restart', () => tab.run(() => Boolean(window.goOn)));
    await standsAt(tab, 250);
    await tab.run(() => window.goOn());
    await standsAt(tab, 249);
});

inTab('a person takes over, and is offered a recording of the whole play-through', size, async (tab) => {
    await watch(tab, 60);
    await tab.press('ArrowLeft');
    await standsAt(tab, 59);
    await tab.press('t');
    await tab.hears('frame 61');
    await tab.press('c');
    await tab.press('s');
    await tab.hears('state: edition 1, launch 1, coins 1 1 1');
    await tab.run(() => document.getElementById('coir-recording').click());
    await tab.ends();
    assert.equal(await tab.run(() => localStorage.length), 0);

    fs.writeFileSync(`${scratch}/taken.rec`, await tab.saved('travel-2.rec'));
    assert.match(run(nativeGame('traveller'), ['--headless', '--replay', 'taken.rec']), /^frame 1\n[^]*coins 1 1 1/m);
});
