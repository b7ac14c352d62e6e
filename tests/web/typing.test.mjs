// Text fields, with games/form.c. Its fields are at heights of 40 and 100, and its button at 160.
import assert from 'node:assert/strict';
import fs from 'node:fs';

import {inEachBrowser, inTab, nativeGame, probe, run, scratch} from './rig/rig.mjs';

const size = [320, 200];

async function openField(tab, query = '') {
    tab.allowed = /no font has the character/; // the game has no font for Japanese or emoji
    await tab.play(`/pages/form/${query}`);
    await tab.click(160, 40);
    await tab.until('the input', () => tab.run(() => document.activeElement.tagName === 'INPUT'));
}

// The last thing that the game said, so that text which arrives twice is noticed.
async function settlesOn(tab, line) {
    await tab.hears(line);
    await tab.frames(3);
    assert.equal(tab.lines.at(-1), line);
}

inEachBrowser('a field takes keys, and paste', size, async (tab) => {
    await openField(tab);
    for (const key of ['a', 'c', 'ArrowLeft', 'b', 'x', 'Backspace']) {
        await tab.press(key);
    }
    await tab.hears('field 0 [abxc]');
    await settlesOn(tab, 'field 0 [abc]');

    // The keys that are typed in the page's own input are not the game's.
    await tab.run(() => {
        const input = Object.assign(document.createElement('input'), {value: 'Zoë 世界', style: 'position: fixed'});
        document.body.append(input);
        input.focus();
        input.select();
    });
    await tab.press('Control', () => tab.press('c'));
    await tab.press('q');
    await tab.click(290, 40);
    await tab.frames(3);
    await tab.press('Control', () => tab.press('v'));
    await settlesOn(tab, 'field 0 [abcZoë 世界]');
    await tab.press('Control', () => tab.press('a'));
    await tab.press('Control', () => tab.press('v'));
    await settlesOn(tab, 'field 0 [Zoë 世界]');
});

inEachBrowser('a field cuts, copies, pastes once and undoes', size, async (tab) => {
    const shortcut = (key) => tab.press('Control', () => tab.press(key));
    await openField(tab);
    await tab.press('a');
    await tab.press('b');
    await shortcut('a');
    await shortcut('x');
    await settlesOn(tab, 'field 0 []');
    await shortcut('v');
    await settlesOn(tab, 'field 0 [ab]');
    await shortcut('v');
    await settlesOn(tab, 'field 0 [abab]');
    await shortcut('z');
    await settlesOn(tab, 'field 0 [ab]');
    await shortcut('y');
    await settlesOn(tab, 'field 0 [abab]');

    await shortcut('a');
    await shortcut('c');
    await tab.run(() => {
        const input = Object.assign(document.createElement('input'), {style: 'position: fixed'});
        document.body.append(input);
        input.focus();
    });
    await shortcut('v');
    await tab.until('the copied text', () => tab.run(() => document.activeElement.value === 'abab'));
});

inTab('a field of several lines takes Enter, and pasted line breaks', size, async (tab) => {
    await openField(tab);
    await tab.press('F9');
    await tab.hears('focus 1');
    await tab.frames(3);
    for (const key of ['a', 'Enter', 'b']) {
        await tab.press(key);
    }
    await settlesOn(tab, 'b]');
    for (const key of ['a', 'c', 'v', 'v']) {
        await tab.press('Control', () => tab.press(key));
    }
    await tab.hears('ba');
    await tab.frames(3);
    assert.deepEqual(tab.lines.slice(-3), ['field 1 [a', 'ba', 'b]']);
});

inTab('a password replays on this system as stand-ins', size, async (tab) => {
    await openField(tab, '?record=password.rec');
    await tab.press('F8');
    await tab.until('a password input', () => tab.run(() => document.activeElement.type === 'password'));
    for (const key of ['q', 'w', 'x', 'Backspace', 'e']) {
        await tab.press(key);
    }
    await settlesOn(tab, 'field 1 [qwe]');
    await tab.click(160, 10); // the Recording button
    await tab.ends();
    fs.writeFileSync(`${scratch}/password.rec`, await tab.saved('password.rec'));
    const replayed = run(nativeGame('form'), ['--headless', '--renderer=sdl', '--replay=password.rec']).trim().split('\n');
    assert.equal(replayed.findLast((line) => line.startsWith('field')), 'field 1 [***]');
});

inTab('a field takes dead keys and an input method, and that replays on this system', size, async (tab) => {
    await openField(tab, '?record=typed.rec');
    await tab.press('Dead');
    await tab.compose('´');
    await tab.commit('é');
    await settlesOn(tab, 'field 0 [é]');

    await tab.press('Process');
    await tab.compose('に');
    await tab.compose('にほ');
    await tab.press('Backspace');
    await tab.compose('にほん');
    await tab.commit('日本');
    await settlesOn(tab, 'field 0 [é日本]');

    await tab.compose('x');
    await tab.compose('');
    await tab.compose('ご');
    await tab.click(160, 100);
    await tab.hears('field 0 [é日本ご]', 'focus 1');
    await tab.frames(3);
    await tab.press('k');
    await settlesOn(tab, 'field 1 [k]');

    await tab.click(160, 10);
    await tab.ends();
    fs.writeFileSync(`${scratch}/typed.rec`, await tab.saved('typed.rec'));
    assert.deepEqual(run(nativeGame('form'), ['--headless', '--renderer=sdl', '--replay=typed.rec']).trim().split('\n'), tab.lines);
});

inTab('a composition reaches the game with its caret, and the input lies over the text area', [640, 400], async (tab) => {
    await tab.play(probe('', 'start:text'));
    await tab.send('Input.imeSetComposition', {text: '😀にほ', selectionStart: 3, selectionEnd: 3});
    await tab.commit('日本');
    await tab.hears("composition '😀にほ' 2+0", "composition ''", "text '日本'");
    const {x, y, width, height} = await tab.run(() => document.activeElement.getBoundingClientRect().toJSON());
    assert.deepEqual([x, y, width, height].map(Math.round), [20, 340, 200, 40]);
});

inTab("a field takes what Android's keyboard sends", size, async (tab) => {
    const unidentified = (edit) => tab.press('Unidentified', edit);
    const erase = () => unidentified(() => tab.send('Input.dispatchKeyEvent',
        {type: 'rawKeyDown', key: 'Unidentified', windowsVirtualKeyCode: 229, commands: ['deleteBackward']}));
    await openField(tab);
    await unidentified(() => tab.compose('te'));
    await unidentified(() => tab.commit('teh '));
    await settlesOn(tab, 'field 0 [teh ]');
    await erase();
    await settlesOn(tab, 'field 0 [teh]');

    // It takes a word back into a composition, to correct it.
    await tab.send('Input.imeSetComposition', {text: 'teh', selectionStart: 3, selectionEnd: 3, replacementStart: 1, replacementEnd: 4});
    await tab.commit('the👩‍🚀');
    await settlesOn(tab, 'field 0 [the👩‍🚀]');
    await erase();
    await settlesOn(tab, 'field 0 [the]');

    // After a tap, the input no longer has the text that is erased.
    await tab.click(290, 40);
    await erase();
    await erase();
    await settlesOn(tab, 'field 0 [t]');
    await tab.send('Input.dispatchKeyEvent', {type: 'keyDown', key: 'Enter', windowsVirtualKeyCode: 13});
    await tab.hears('submit 0 [t]');
});

// iOS ignores a focus() that comes at any other time.
inTab("a phone's keyboard is asked for during the tap's own event", size, async (tab) => {
    await tab.send('Emulation.setTouchEmulationEnabled', {enabled: true});
    await tab.beforeEachPage(() => {
        const {focus} = HTMLInputElement.prototype;
        window.asked = [];
        HTMLInputElement.prototype.focus = function (options) {
            window.asked.push(`${window.event?.type}${document.activeElement === this ? ', already focused' : ''}`);
            focus.call(this, options);
        };
    });
    await tab.play('/pages/form/');

    // A field, the same again, and a button whose callback focuses a field.
    for (const y of [40, 40, 160]) {
        await tab.tap(160, y);
        await tab.frames(3);
        assert.deepEqual(await tab.run(() => [window.asked.splice(0), document.activeElement.tagName]), [['touchend'], 'INPUT']);
    }
    await tab.press('Tab');
    await tab.hears('focus 2');
    await tab.until('the keyboard to close', () => tab.run(() => document.activeElement === window.canvas));
});
