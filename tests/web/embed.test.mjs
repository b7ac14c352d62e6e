// A game among other content: the focus, the browser's keys, the black bars, the safe area and fullscreen.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {alike} from './rig/picture.mjs';
import {inEachBrowser, inTab, probe, scratch} from './rig/rig.mjs';

// The frame is at the top left, between two buttons in the order of Tab.
async function playInFrame(tab, path, allow = 'fullscreen') {
    fs.writeFileSync(`${scratch}/host.html`, `<!doctype html><link rel="icon" href="data:,"><body style="margin: 200px 0">
        <button id="before">Before</button>
        <iframe id="game" allow="${allow}" src="${path}" style="position: fixed; inset: 0; width: 320px; height: 200px; border: 0"></iframe>
        <button id="after">After</button>`);
    await tab.go(`/scratch/host.html?${Math.random()}`);
    await tab.until('the game', () => tab.run(() => window.game?.contentDocument.documentElement?.dataset.state === 'running'));
    await tab.frames(3);
}

const focused = (tab) => tab.run(() => document.activeElement.id);

inTab('in a frame, a tap gives the game the keyboard, and each hiding pauses it', [400, 300], async (tab) => {
    await tab.send('Emulation.setTouchEmulationEnabled', {enabled: true});
    await playInFrame(tab, probe(''));
    const hide = async () => {
        await tab.whileHidden(() => tab.hears('inactive', 'background'));
        await tab.hears('foreground', 'active');
    };
    await hide();
    await hide();

    await tab.tap(100, 100);
    await tab.press('a');
    await tab.hears('key-down a');
    await hide();
    await tab.tap(20, 210);
    await tab.hears('inactive');
    await tab.tap(100, 100);
    await tab.hears('active', 'down 1/0');
    await hide();
});

inTab('Tab moves through the controls of a game, and then leaves it', [400, 300], async (tab) => {
    await playInFrame(tab, '/pages/form/');
    await tab.click(20, 210);
    await tab.press('Tab');
    for (const control of [0, 1, 2]) {
        await tab.press('Tab');
        await tab.hears(`focus ${control}`);
        assert.equal(await focused(tab), 'game');
    }
    await tab.press('Tab');
    assert.equal(await focused(tab), 'after');

    await tab.click(160, 100);
    await tab.press('Shift', async () => {
        await tab.press('Tab');
        await tab.hears('focus 0');
        await tab.frames(2);
        assert.equal(await focused(tab), 'game');
        await tab.press('Tab');
    });
    await tab.frames(3);
    assert.equal(await focused(tab), 'before');
});

inTab('Shift+Tab leaves a game that consumes every key, unless its page keeps Tab', [400, 300], async (tab) => {
    await playInFrame(tab, probe(''));
    await tab.click(100, 100);
    await tab.press('Shift', () => tab.press('Tab'));
    await tab.hears('key-down - code 43', 'inactive');
    assert.equal(await focused(tab), 'before');

    await tab.run(() => { window.game.contentWindow.canvas.dataset.keys = 'F1 Tab'; });
    await tab.click(100, 100);
    await tab.press('Shift', () => tab.press('Tab'));
    assert.equal(await focused(tab), 'game');
});

inTab('Tab stays in a game that consumes it or polls it', [400, 300], async (tab) => {
    await playInFrame(tab, '/pages/form/');
    await tab.click(5, 5);
    for (const [key, line] of [['F2', 'consumed Tab'], ['F3', 'polled Tab']]) {
        await tab.press(key);
        await tab.press('Tab');
        await tab.hears(line);
        assert.equal(await focused(tab), 'game');
    }

    // Now it has no controls to show, and no use for Tab.
    await tab.press('F4');
    await tab.press('Tab');
    assert.equal(await focused(tab), 'after');
});

inTab('the browser keeps its shortcuts, also in a text field', [320, 200], async (tab) => {
    for (const words of [[], ['start:text']]) {
        await tab.play(probe('', ...words));
        await tab.run(() => {
            window.prevented = [];
            addEventListener('keydown', (event) => {
                event.defaultPrevented && window.prevented.push(event.key);
                // Or the browser would act on it.
                event.preventDefault();
            });
        });
        for (const key of ['F1', 'F3', 'F5', 'F6', 'F11', 'ArrowDown', 'Backspace']) {
            await tab.press(key);
        }
        for (const [modifier, key] of [['Alt', 'ArrowLeft'], ['Alt', 'd'], ['Control', 'f'], ['Control', 'p'], ['Control', '1'], ['Meta', 'd']]) {
            await tab.press(modifier, () => tab.press(key));
        }
        assert.deepEqual(await tab.run(() => window.prevented), ['ArrowDown', 'Backspace']);
        await tab.hears('key-down - code 58', 'key-down - code 81', 'key-down f code 9 with 2');
    }
});

// With a fixed size, the bars are not even part of the framebuffer.
for (const [name, flags] of [['in the framebuffer', ''], ['around a framebuffer of a fixed size', 'size=320x200']]) {
    inTab(`pointers work over the black bars ${name}`, [640, 200], async (tab) => {
        await tab.send('Emulation.setTouchEmulationEnabled', {enabled: true});
        await tab.play(probe(flags));
        await tab.shows('bars', (picture) => alike(picture.at(158, 9), [0, 0, 0]) && alike(picture.at(162, 9), [255, 0, 0]));
        await tab.touch('Start', [1, 40, 50]);
        await tab.touch('Move', [1, 600, 150]);
        await tab.touch('End');
        await tab.hears('down 1/0 at -120,150', 'move 1/0 at 440,50', 'up 1/0 at 440,50');
        await tab.click(600, 100);
        await tab.hears('down 0/0 at 440,100', 'up 0/0');
    });
}

inTab('a drag of the mouse goes on outside the canvas', [400, 300], async (tab) => {
    const mouse = (type, x, y, buttons) => tab.send('Input.dispatchMouseEvent', {type, x, y, button: 'left', buttons});
    await tab.play(probe(''));
    await tab.run(() => Object.assign(window.canvas.style, {width: '320px', height: '200px'}));
    await tab.hears('view 320x200');
    await mouse('mousePressed', 100, 100, 1);
    await mouse('mouseMoved', 380, 250, 1);
    await mouse('mouseReleased', 380, 250, 0);
    await tab.hears('down 0/0 at 100,100', 'move 0/0 at 380,-50', 'up 0/0 at 380,-50');
});

inTab("a notch and a home bar are outside the game's safe area", [320, 200], async (tab) => {
    await tab.play('/pages/form/');
    await tab.hears('safe 0,0 to 320,200');
    await tab.send('Emulation.setSafeAreaInsetsOverride', {insets: {left: 40, top: 10, right: 30, bottom: 20}});
    await tab.hears('safe 40,20 to 290,190');
});

inTab('the fullscreen setting follows the browser when it leaves or refuses', [400, 300], async (tab) => {
    const inGame = (fn) => tab.run((source) => window.game.contentWindow.eval(`(${source})()`), String(fn));
    await playInFrame(tab, '/pages/form/?=fullscreen', "fullscreen 'none'");
    await tab.hears('fullscreen 0');

    await playInFrame(tab, '/pages/form/?=fullscreen');
    await tab.hears('fullscreen 1');
    await inGame(() => { document.documentElement.requestFullscreen = () => Promise.reject(new TypeError('Refused')); });
    await tab.click(5, 5);
    await tab.hears('fullscreen 0');

    await playInFrame(tab, '/pages/form/?=fullscreen');
    await tab.hears('fullscreen 1');
    await tab.click(160, 40);
    await tab.until('fullscreen', () => tab.run(() => document.fullscreenElement === window.game));
    await tab.frames(3);
    await tab.press('a');
    await tab.hears('field 0 [a]');
    await inGame(() => document.exitFullscreen());
    await tab.hears('fullscreen 0');
});

inEachBrowser('in a frame, a click gives the game the keyboard', [400, 300], async (tab) => {
    await playInFrame(tab, '/pages/form/');
    await tab.click(160, 40);
    await tab.until('the input', () => tab.run(() => window.game.contentDocument.activeElement.tagName === 'INPUT'));
    for (const expected of ['game', 'game', 'after']) {
        await tab.press('Tab');
        await tab.frames(3);
        assert.equal(await focused(tab), expected);
    }
});
