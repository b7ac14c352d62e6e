// What pack.mjs and installable.mjs both do to a page's files.
import {createHash} from 'node:crypto';

// Its URL changes with its content, so that a browser never mixes the files of two versions.
export function describeFile(name, content) {
    const hash = createHash('sha256').update(content).digest();
    const url = `${encodeURIComponent(name)}?${hash.toString('hex', 0, 6)}`;
    return {url, size: Buffer.byteLength(content), integrity: `sha256-${hash.toString('base64')}`};
}

// The result is ASCII, so it is right in a page of any encoding.
export const escapeText = (text) => text.replace(/[&<>"']|[^ -~]/gu, (mark) => `&#${mark.codePointAt(0)};`);

// The encoding must stay near the start of the page. Any of these tags may be left out.
export function addToHead(page, markup) {
    const uncommented = page.replace(/<!--.*?-->/gs, (comment) => ' '.repeat(comment.length));
    const tag = [/<meta\s[^>]*charset[^>]*>/i, /<head(\s[^>]*)?>/i, /<html(\s[^>]*)?>/i, /<!doctype[^>]*>/i, /^\uFEFF?/]
        .map((pattern) => pattern.exec(uncommented)).find(Boolean);
    const at = tag.index + tag[0].length;
    return `${page.slice(0, at)}\n${markup}${page.slice(at)}`;
}
