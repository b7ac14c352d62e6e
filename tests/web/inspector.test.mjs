// The inspector and --dump in a page, with games/lists.c. At this size the panel is the right 300 pixels.
import assert from 'node:assert/strict';

import {alike} from './rig/picture.mjs';
import {inTab} from './rig/rig.mjs';

const size = [640, 400];
const isOpen = (picture) => picture.share((color) => alike(color, [20, 22, 33]), [340, 40, 300, 100]) > 0.5;
const toggle = (tab) => tab.press('Control', () => tab.press('Shift', () => tab.press('F8')));

inTab('the key opens the inspector, which picks and pauses, and keeps its input from the game', size, async (tab) => {
    await tab.play('/pages/lists/');
    await toggle(tab);
    await tab.shows('inspector-open', isOpen);

    // This is a row of the list, which the game would announce.
    await tab.click(320, 300);
    await tab.press('F8');
    await tab.shows('inspector-paused', (picture) => alike(picture.at(346, 6), [48, 96, 184]) &&
        picture.share((color) => alike(color, [96, 200, 255]), [0, 0, 340, 400]) > 0.002);

    await toggle(tab);
    await tab.shows('inspector-closed', (picture) => !isOpen(picture));
    await tab.click(320, 244);
    await tab.hears('item 1');
    assert.deepEqual(tab.lines.filter((line) => line.startsWith('item')), ['item 1']);
});

inTab('a page offers its dump', size, async (tab) => {
    await tab.play('/pages/lists/?inspect&frames=20&dump=tree.json');
    await tab.ends();
    const dump = JSON.parse(await tab.saved('tree.json'));
    assert.equal(dump.frame, 20);
    assert.ok(dump.nodes[0].children.some((node) => node.kind === 'dropdown'));
});
