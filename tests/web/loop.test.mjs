// The canvas, input, time and the lifecycle, as the probe hears them. Its design is 320 x 200.
import assert from 'node:assert/strict';
import {setTimeout as sleep} from 'node:timers/promises';

import {alike} from './rig/picture.mjs';
import {inTab, probe} from './rig/rig.mjs';

const red = [255, 0, 0], green = [0, 255, 0], black = [0, 0, 0];

// Red with a green square, as large as fits and in the middle.
function isProbe(picture) {
    const scale = Math.min(picture.width / 320, picture.height / 200);
    const at = (x, y) => picture.at(Math.floor(picture.width / 2 + (x - 160) * scale), Math.floor(picture.height / 2 + (y - 100) * scale));
    return [[62, 32], [98, 68]].every((point) => alike(at(...point), green)) &&
           [[1, 1], [58, 50], [102, 50], [318, 198]].every((point) => alike(at(...point), red));
}

const canvasSize = (tab) => tab.run(() => [window.canvas.width, window.canvas.height]);

async function clock(tab) {
    await tab.press('r');
    const [, frames, , time] = (await tab.hears('frames')).split(' ');
    return {frames: Number(frames), time: Number(time)};
}

inTab('the canvas follows the size and density of the page', [640, 400], async (tab) => {
    await tab.play(probe(''));
    await tab.hears('view 640x400');
    await tab.shows('probe', isProbe);
    assert.equal(await tab.run(() => document.title), 'Probe é');

    await tab.resize(400, 500);
    await tab.hears('view 400x500');
    assert.ok(alike((await tab.shows('probe-tall', isProbe)).at(200, 20), black));

    for (const density of [2, 1.5]) {
        await tab.resize(400, 500, density);
        await tab.hears(`view ${400 * density}x${500 * density}`);
        assert.deepEqual(await canvasSize(tab), [400 * density, 500 * density]);
        await tab.shows('probe-dense', isProbe);
        await tab.click(100, 250);
        await tab.hears('down 0/0 at 80,100');
    }

    await tab.run(() => { window.canvas.style.height = '100px'; });
    await tab.hears('view 600x150');
});

inTab('a stopped game is drawn again at a new size, and input wakes it', [320, 200], async (tab) => {
    await tab.play(probe('', '2:stop', 'key-down:stop=0', '5:awake'));
    await tab.resize(480, 400);
    await tab.hears('view 480x400');
    await tab.shows('probe-stopped', isProbe);
    assert.ok(!tab.lines.includes('awake'));
    await tab.press('a');
    await tab.hears('awake');
});

inTab('the mouse, keys and text arrive, and the browser keeps its own keys', [640, 400], async (tab) => {
    await tab.play(probe('', 'key-up t:text'));
    await tab.click(160, 100);
    await tab.click(480, 300, 'right');
    await tab.send('Input.dispatchMouseEvent', {type: 'mouseWheel', x: 480, y: 300, deltaX: 0, deltaY: -100});
    await tab.hears('down 0/0 at 80,150', 'up 0/0 at 80,150', 'down 0/2 at 240,50', 'wheel 0/0 at 240,50 by 0,1');

    await tab.run(() => {
        window.kept = [];
        const prevent = KeyboardEvent.prototype.preventDefault;
        KeyboardEvent.prototype.preventDefault = function () {
            this.isTrusted && window.kept.push(`${this.type} ${this.key}`);
            prevent.call(this);
        };
    });
    await tab.press('ArrowDown');
    await tab.press('F5');
    assert.deepEqual(await tab.run(() => window.kept), ['keydown ArrowDown']);

    await tab.press('t');
    await tab.hears('key-down - code 81', 'key-down t code 23', 'key-up t');
    await tab.frames(2);
    await tab.press('é');
    await tab.hears("text 'é'");
});

inTab('each finger is a pointer, and none is also the mouse', [641, 401], async (tab) => {
    await tab.send('Emulation.setTouchEmulationEnabled', {enabled: true, maxTouchPoints: 5});
    await tab.play(probe(''));
    await tab.touch('Start', [7, 160, 100]);
    await tab.touch('Start', [7, 160, 100], [9, 480, 200]);
    await tab.touch('Move', [7, 160, 100], [9, 320, 300]);
    await tab.touch('End', [7, 160, 100]);
    await tab.touch('Cancel');
    await tab.hears('down 1/0 at 80,150', 'down 2/0 at 240,100', 'move 2/0 at 160,50', 'up 1/0 at 80,150', 'cancel 2/0');
    assert.deepEqual(tab.lines.filter((line) => line.startsWith('down 0')), []);
});

// Takes the place of the display, so that the times are exact however busy the machine is.
function fakeDisplay() {
    let time = 1000, waiting = [];
    performance.now = () => time;
    window.requestAnimationFrame = (fn) => waiting.push(fn);
    window.refresh = (rate, count) => {
        for (let i = 0; i < count; i++) {
            time += 1000 / rate;
            // Some browsers give whole milliseconds.
            waiting.splice(0).forEach((fn) => fn(Math.floor(time)));
        }
    };
}

for (const [display, fps, frames] of [[60, 0, 60], [75, 0, 75], [144, 0, 144], [60, 30, 30], [144, 60, 60]]) {
    inTab(`on a display of ${display} Hz, an fps of ${fps} gives ${frames} even steps a second`, [64, 40], async (tab) => {
        await tab.beforeEachPage(fakeDisplay);
        await tab.go(probe('', `fps=${fps}`, 'key-down:steps'));
        await tab.hears('start');
        await tab.run((rate) => window.refresh(rate, 100), display);
        await tab.press('s');
        await tab.run((rate) => window.refresh(rate, 2 * rate), display);
        assert.deepEqual(tab.lines.filter((line) => line.startsWith('step')), Array(2 * frames).fill(`step ${(1 / frames).toFixed(4)}`));
    });
}

inTab('a hidden tab is the background, whose time is not counted', [320, 200], async (tab) => {
    await tab.play(probe('', 'key-down r:report', 'background:report', 'foreground:report', 'foreground:steps'));
    let before;
    await tab.whileHidden(async () => {
        before = await tab.hears('inactive', 'background', 'frames');
        await sleep(1000);
    });
    assert.equal((await tab.hears('foreground', 'frames')).split(' date')[0], before.split(' date')[0]);
    assert.equal(await tab.hears('step'), 'step 0.0000');
    assert.ok(tab.lines.includes('active'));
    assert.ok((await clock(tab)).frames > Number(before.split(' ')[1]));
});

inTab('a game waits while its context is lost, and then draws again', [320, 200], async (tab) => {
    await tab.play(probe(''));
    for (let i = 0; i < 2; i++) {
        await tab.whileContextIsLost(() => tab.hears('background'));
        await tab.hears('foreground', 'active');
        await tab.shows('probe-restored', isProbe);
    }
});

inTab('the Back button returns to the same game, and a reload ends it', [320, 200], async (tab) => {
    // The last lines of a page never reach the console.
    await tab.beforeEachPage(() => {
        const log = console.log;
        console.log = (line) => log(sessionStorage[line] = line);
    });
    await tab.play(probe('', 'key-down r:report'));
    const before = await clock(tab);
    await tab.go('/dist/hello/?frames=1');
    await tab.ends();
    await tab.run(() => history.back());
    await tab.until('the probe', () => tab.run(() => document.title === 'Probe é' && !document.hidden).catch(() => false));
    await tab.hears('foreground');
    await tab.shows('probe-back', isProbe);
    assert.ok((await clock(tab)).frames > before.frames);
    assert.ok(!tab.lines.includes('terminate'));

    await tab.run(() => sessionStorage.clear());
    await tab.reload();
    assert.ok(await tab.run(() => 'terminate' in sessionStorage && 'cleanup' in sessionStorage));
});

inTab('fullscreen waits for a gesture', [320, 200], async (tab) => {
    const isFull = () => tab.run(() => document.fullscreenElement !== null);
    await tab.play(probe('', 'fullscreen', 'key-down w:fullscreen=0', 'key-down f:fullscreen'));
    assert.ok(!await isFull());
    await tab.click(10, 10);
    await tab.until('fullscreen', isFull);
    await tab.shows('probe-fullscreen', isProbe);
    await tab.press('w');
    await tab.until('the window', async () => !await isFull());
    await tab.frames(3);
    await tab.press('f');
    await tab.until('fullscreen again', isFull);
});

inTab('with no WebGL 2, the game is drawn in software', [320, 200], async (tab) => {
    await tab.beforeEachPage(() => {
        const getContext = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, options) {
            return kind === '2d' ? getContext.call(this, kind, options) : null;
        };
    });
    await tab.go(probe(''));
    await tab.until('the warning', () => tab.errors.length > 0);
    assert.match(tab.errors.pop(), /the sdl back end draws instead/);
    await tab.shows('probe-software', isProbe);
    await tab.resize(480, 400);
    await tab.shows('probe-software', (picture) => picture.width === 480 && isProbe(picture));
});
