// The whole game. The page is half its design size, so that software WebGL keeps up.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {alike, Picture} from './rig/picture.mjs';
import {inEachBrowser, native, root, run, scratch, tapSound} from './rig/rig.mjs';

const size = [270, 360];
const ended = {state: 'ended', status: '0', message: 'The game has ended.'};
const coral = [242, 84, 61], panel = [30, 42, 86], button = [38, 82, 124];

const share = (picture, color, box) => picture.share((each) => alike(each, color, 20), box);
const hasPlane = (picture, box) => share(picture, coral, box) > 0.015;
const isButton = (picture, y) => [button, coral].some((color) => share(picture, color, [84, y - 5, 12, 10]) > 0.9);

// The sea can have a button's colour, but never the plane's.
const isTitle = (picture) => hasPlane(picture, [105, 130, 60, 40]) && [218, 250, 282].every((y) => isButton(picture, y)) &&
                             picture.share(([r, g, b]) => r > 240 && g > 170 && b < 110, [30, 50, 210, 40]) > 0.08;
const isSettings = (picture) => [36, 226].every((x) => share(picture, panel, [x, 90, 6, 170]) > 0.95);
const isPaused = (picture) => share(picture, panel, [60, 108, 20, 30]) > 0.95 && isButton(picture, 229);
const isFlight = (picture) => share(picture, coral, [8, 342, 36, 8]) > 0.1 && !isPaused(picture);
const shakes = (picture) => share(picture, coral, [196, 172, 6, 6]) > 0.5;

// Input is blocked until a transition has ended, which a picture does not show.
function clickUntil(tab, [x, y], name, from, to) {
    return tab.until(`the picture "${name}"`, async () => {
        const picture = await tab.picture(name);
        if (from(picture)) {
            await tab.click(x, y);
            await tab.frames(4);
        }
        return to(picture);
    });
}

inEachBrowser('it is played with clicks and keys, and what was played replays on this system', size, async (tab) => {
    await tab.beforeEachPage(tapSound);
    await tab.play('/dist/shooter/?record=played.rec&seed=1');
    assert.equal(await tab.run(() => document.title), 'Tradewind');
    await tab.shows('game-title', isTitle);

    await clickUntil(tab, [135, 218], 'game-flight', isTitle, isFlight);
    await tab.until('music', () => tab.run(() => window.loudness() > 0.01));
    await tab.shows('game-flight', (picture) => isFlight(picture) && hasPlane(picture, [115, 270, 40, 36]));
    await tab.until('the plane at the left', async () => {
        await tab.press('ArrowLeft', () => tab.frames(6));
        // Part of it is off the screen there, and a late click may have drawn it upward.
        return share(await tab.picture('game-left'), coral, [0, 200, 40, 110]) > 0.002;
    });

    await tab.press('Escape');
    await tab.shows('game-paused', isPaused);
    await tab.frames(20);
    const before = await tab.picture('game-paused');
    // WebKit goes on showing the last frame.
    await tab.whileContextIsLost(() => tab.shows('game-lost', (picture) => tab.browser === 'WebKit' || !isPaused(picture)));
    await tab.shows('game-restored', (picture) => isPaused(picture) && picture.shareLike(before, 3, [0, 270, 270, 90]) > 0.99);

    await clickUntil(tab, [135, 229], 'game-title', isPaused, isTitle);
    await tab.until('the end', async () => {
        await tab.click(135, 282);
        await tab.frames(2);
        return (await tab.state()).state === 'ended';
    });
    assert.deepEqual(await tab.state(), ended);
    fs.writeFileSync(`${scratch}/played.rec`, await tab.saved('played.rec'));
    run(native('examples/shooter'), ['--headless', '--replay=played.rec']);
});

inEachBrowser('a setting outlasts a reload', size, async (tab) => {
    await tab.play('/dist/shooter/');
    await clickUntil(tab, [135, 250], 'game-settings', isTitle, isSettings);
    await tab.shows('game-settings', shakes);
    await tab.frames(20);
    await tab.click(208, 175);
    await tab.shows('game-settings', (picture) => isSettings(picture) && !shakes(picture));

    await tab.reload();
    await clickUntil(tab, [135, 250], 'game-settings-kept', isTitle, isSettings);
    await tab.frames(20);
    assert.ok(!shakes(await tab.picture('game-settings-kept')));
});

inEachBrowser('a replay is shown in its own shape, also after a lost context', [500, 360], async (tab) => {
    const black = [0, 0, 0];
    await tab.play('/dist/shooter/?replay=/tests/shooter/lose.rec&pause-at=400');
    assert.deepEqual(await tab.run(() => [window.canvas.width, window.canvas.height]), size);
    let last = await tab.picture('game-replay');
    const before = await tab.until('the pause', async () => {
        await tab.frames(30);
        const previous = last;
        last = await tab.picture('game-replay');
        return last.shareLike(previous, 0) === 1 && last;
    });
    assert.deepEqual([0, 386].map((x) => share(before, black, [x, 0, 114, 360])), [1, 1]);
    assert.ok(share(before, black, [115, 0, 270, 360]) < 0.1);
    await tab.whileContextIsLost(() => tab.frames(2));
    await tab.shows('game-replay-restored', (picture) => picture.shareLike(before, 3) > 0.99);
});

for (const name of ['win', 'lose']) {
    inEachBrowser(`the ${name} that was recorded on Linux replays to its end, and to the same picture`, size, async (tab) => {
        await tab.go(`/dist/shooter/?headless&replay=/tests/shooter/${name}.rec&screenshot=last.png`);
        assert.deepEqual(await tab.ends(), ended);
        const last = await tab.saved('last.png');
        fs.writeFileSync(`${root}/build/web/pictures/game-${name}.png`, last);

        run(native('examples/shooter'), ['--headless', `--replay=${root}/tests/shooter/${name}.rec`, '--screenshot=last.png']);
        assert.ok(new Picture(last).shareLike(new Picture(fs.readFileSync(`${scratch}/last.png`)), 12) > 0.98);
    });
}
