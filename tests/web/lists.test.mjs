// Lists, page views, drop-downs and radio buttons, with games/lists.c, which says where they are.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {inEachBrowser, inTab, nativeGame, run, scratch} from './rig/rig.mjs';

const size = [320, 200];

async function press(tab, ...keys) {
    for (const key of keys) {
        await tab.press(key);
        await tab.frames(2);
    }
}

inEachBrowser('a list, a drop-down and radio buttons take the mouse and keys', size, async (tab) => {
    await tab.play('/pages/lists/');
    await tab.click(160, 122);
    await tab.hears('item 1');
    await press(tab, ...Array(6).fill('ArrowDown'), 'Enter');
    await tab.hears('item 7');
    await press(tab, 'End', 'Enter');
    await tab.hears('item 999999');
    await press(tab, 'ArrowRight');
    await tab.hears('page 1');

    await tab.click(80, 25);
    await tab.frames(2);
    await press(tab, 'ArrowDown', 'Enter');
    await tab.hears('option 1');
    await tab.click(280, 25);
    await tab.hears('radio 1');
});

inTab('they take touches, and that replays on this system', size, async (tab) => {
    await tab.play('/pages/lists/?record=lists.rec');
    await tab.tap(80, 25);
    await tab.frames(2);
    await tab.tap(80, 157);
    await tab.hears('option 2');
    await tab.tap(200, 25);
    await tab.hears('radio 0');

    // A cancelled drag does not glide, so the list stays 80 points on.
    await tab.touch('Start', [1, 160, 180]);
    await tab.touch('Move', [1, 160, 140]);
    await tab.touch('Move', [1, 160, 100]);
    await tab.frames(3);
    await tab.touch('Cancel');
    await tab.tap(160, 122);
    await tab.hears('item 3');

    await tab.touch('Start', [1, 280, 120]);
    await tab.touch('Move', [1, 180, 120]);
    await tab.touch('Move', [1, 60, 120]);
    await tab.frames(3);
    await tab.touch('End');
    await tab.hears('page 1');

    await tab.press('Escape');
    await tab.ends();
    fs.writeFileSync(`${scratch}/lists.rec`, await tab.saved('lists.rec'));
    assert.deepEqual(run(nativeGame('lists'), ['--headless', '--renderer=sdl', '--replay=lists.rec']).trim().split('\n'), tab.lines);
});
