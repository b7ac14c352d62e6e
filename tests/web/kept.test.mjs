// The recordings that every platform must replay, in tests/replay/kept.
import assert from 'node:assert/strict';

import {inEachBrowser, native, nativeGame, root, runWithLog} from './rig/rig.mjs';

// games/kept.cmake makes a game of each C file there.
const kept = (name) => ({page: `/pages/${name}/`, program: nativeGame(name)});

const recordings = [
    {file: 'random.rec', ...kept('kept'), words: ['kept since 0.1']},
    {file: 'killed.rec', ...kept('kept')},
    {file: 'clocks.rec', ...kept('kept-clocks')},
    {file: 'languages.rec', ...kept('kept-languages')},
    {file: 'lua.rec', ...kept('kept-lua')},
    {file: 'physics.rec', ...kept('kept-physics')},
    {file: 'clicker.rec', page: '/dist/clicker/', program: native('examples/clicker')},
];

for (const {file, page, program, words = []} of recordings) {
    inEachBrowser(`${file} replays to its end, and prints what it prints on this system`, [320, 200], async (tab) => {
        const query = words.map((word) => `&=${encodeURIComponent(word)}`).join('');
        await tab.go(`${page}?headless&replay=/tests/replay/kept/${file}${query}`);
        assert.deepEqual(await tab.ends(), {state: 'ended', status: '0', message: 'The game has ended.'});

        const expected = runWithLog(program, ['--headless', '--renderer=sdl', `--replay=${file}`, ...words], `${root}/tests/replay/kept`);
        assert.deepEqual({lines: tab.lines, errors: tab.errors.splice(0)}, expected);
    });
}

inEachBrowser("Lua's collector runs at the same points with 32 bits as with 64", [320, 200], async (tab) => {
    const {lines} = runWithLog(nativeGame('kept-lua'), ['--headless', '--renderer=sdl', '--record=fresh.rec', 'fresh']);
    await tab.go('/pages/kept-lua/?headless&replay=/scratch/fresh.rec&=fresh');
    assert.deepEqual(await tab.ends(), {state: 'ended', status: '0', message: 'The game has ended.'});
    assert.deepEqual(tab.lines, lines);
});
