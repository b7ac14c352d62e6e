/* Fills in the templates of the web's runtime, which runtime/page.mjs makes. The result is the page that cmake/web/ makes
 * for a game in C. */
#include "pack/package.h"
#include "pack/sha256.h"

#include "base/error.h"
#include "codec/bitmap.h"

#include <stdio.h>

#define ICON_FILE "icon.png"

enum {
    LEAST_ICON_SIDE = 192,
    VERSION_BYTES = 6, /* of a hash */
};

/* How a page names a file. Its URL changes with its content, so that a browser never mixes the files of two versions. */
typedef struct file_link {
    char version[2 * VERSION_BYTES + 1];
    char url[64];
    char json[192]; /* an object with the URL, the size and the hash */
} file_link;

typedef struct page {
    coir_package *package;
    coir_buffer assets;  /* the name and size of each, in JSON */
    coir_buffer offline; /* the files to cache, in JSON, each after a comma */
    file_link wasm, data, script, icon;
    char icon_sizes[32];
    bool own_icon;
} page;

/* ---- Links ---- */

static void encode_base64(char *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t i = 0; i < size; i += 3) {
        uint32_t group = 0;
        for (size_t j = i; j < i + 3; j++) {
            group = group << 8 | (j < size ? bytes[j] : 0);
        }
        for (size_t j = 0; j < 4; j++) {
            *out++ = digits[i + j <= size ? group >> (18 - 6 * j) & 63 : 64];
        }
    }
    *out = '\0';
}

static file_link link_to(const char *name, const void *bytes, size_t size)
{
    file_link made;
    uint8_t hash[COIR_SHA256_SIZE];
    char base64[(COIR_SHA256_SIZE + 2) / 3 * 4 + 1];
    coir_sha256(hash, bytes, size);
    encode_base64(base64, hash, sizeof hash);
    for (size_t i = 0; i < VERSION_BYTES; i++) {
        (void)snprintf(made.version + 2 * i, 3, "%02x", hash[i]);
    }
    SDL_snprintf(made.url, sizeof made.url, "%s?%s", name, made.version);
    SDL_snprintf(made.json, sizeof made.json, "{\"url\": \"%s\", \"size\": %u, \"integrity\": \"sha256-%s\"}", made.url,
                 (unsigned)size, base64);
    return made;
}

/* ---- Files ---- */

/* Adds a file that the page keeps for offline play, and gives its link unless that is null. */
static bool add_cached(page *site, const char *name, const void *bytes, size_t size, file_link *out)
{
    file_link made = link_to(name, bytes, size);
    coir_buffer_add_text(&site->offline, ",\n");
    coir_buffer_add_text(&site->offline, made.json);
    if (out) {
        *out = made;
    }
    return coir_zip_writer_add(&site->package->zip, name, bytes, size, COIR_MODE_PLAIN);
}

static bool fill(const page *site, const char *name, const coir_replacement *values, coir_buffer *text)
{
    coir_asset template;
    if (!coir_contents_read(&site->package->runtime, name, &template)) {
        return false;
    }
    coir_buffer_add_replacing(text, template.file.bytes, template.file.size, values);
    coir_asset_close(&template);
    return !text->failed;
}

static bool add_filled(page *site, const char *name, const coir_replacement *values, file_link *out)
{
    coir_buffer text = {0};
    bool added = fill(site, name, values, &text) && add_cached(site, name, coir_buffer_text(&text), text.size, out);
    coir_buffer_free(&text);
    return added;
}

static bool add_wasm(page *site)
{
    coir_asset wasm;
    if (!coir_contents_read(&site->package->runtime, "game.wasm", &wasm)) {
        return false;
    }
    bool added = add_cached(site, "game.wasm", wasm.file.bytes, wasm.file.size, &site->wasm);
    coir_asset_close(&wasm);
    return added;
}

static bool append_asset(page *site, const char *name, coir_buffer *data)
{
    coir_asset asset;
    if (!coir_contents_read(&site->package->game, name, &asset)) {
        return false;
    }
    char size[32];
    (void)snprintf(size, sizeof size, "\", %u]", (unsigned)asset.file.size);
    coir_buffer_add_text(&site->assets, site->assets.size > 0 ? ", [\"" : "[\"");
    coir_buffer_add_json(&site->assets, name);
    coir_buffer_add_text(&site->assets, size);

    bool fits = data->size + asset.file.size <= COIR_MAX_FILE_SIZE ||
                coir_fail(COIR_ERROR_LIMIT, "the game's files are over 1 GiB, which is the limit for the web");
    if (fits) {
        coir_buffer_add(data, asset.file.bytes, asset.file.size);
    }
    coir_asset_close(&asset);
    return fits && !data->failed && !site->assets.failed;
}

static bool add_data(page *site)
{
    const coir_string_list *files = &site->package->game.files;
    coir_buffer data = {0};
    bool added = true;
    for (uint32_t i = 0; added && i < files->count; i++) {
        added = append_asset(site, files->items[i], &data);
    }
    added = added && add_cached(site, "game.data", coir_buffer_text(&data), data.size, &site->data);
    coir_buffer_free(&data);
    return added;
}

static bool add_script(page *site)
{
    coir_buffer name = {0};
    coir_buffer_add_json(&name, site->package->program);
    const coir_replacement values[] = {{"@@name@@", coir_buffer_text(&name)},
                                       {"@@wasm@@", site->wasm.json},
                                       {"@@data@@", site->data.json},
                                       {"@@assets@@", coir_buffer_text(&site->assets)},
                                       {0}};
    bool added = !name.failed && add_filled(site, "game.js", values, &site->script);
    coir_buffer_free(&name);
    return added;
}

/* Adds the image as the icon, and sets `*suits`, if it can be one. */
static bool offer_icon(page *site, const coir_contents *contents, const char *name, bool *suits)
{
    coir_asset png;
    if (!coir_contents_read(contents, name, &png)) {
        return false;
    }
    coir_bitmap bitmap = {0};
    *suits = png.file.size > 4 && memcmp(png.file.bytes, "\x89PNG", 4) == 0 &&
             coir_bitmap_decode(&bitmap, name, png.file.bytes, png.file.size) && bitmap.width == bitmap.height &&
             bitmap.width >= LEAST_ICON_SIDE;
    (void)snprintf(site->icon_sizes, sizeof site->icon_sizes, "%dx%d", bitmap.width, bitmap.height);
    bool added = !*suits || add_cached(site, "game.icon.png", png.file.bytes, png.file.size, &site->icon);
    coir_free(bitmap.pixels);
    coir_asset_close(&png);
    return added;
}

static bool add_icon(page *site)
{
    if (coir_string_list_has(&site->package->game.files, ICON_FILE)) {
        if (!offer_icon(site, &site->package->game, ICON_FILE, &site->own_icon)) {
            return false;
        }
        if (site->own_icon) {
            return true;
        }
        coir_warn(ICON_FILE " is not a square PNG of at least %d pixels, so the page has Coir's icon", LEAST_ICON_SIDE);
    }
    bool suits = false;
    return offer_icon(site, &site->package->runtime, "game.icon.png", &suits) &&
           (suits || coir_fail(COIR_ERROR_FORMAT, "%s: the runtime's icon is damaged", site->package->runtime.folder));
}

static bool add_manifest(page *site)
{
    coir_buffer title = {0};
    coir_buffer_add_json(&title, coir_buffer_text(&site->package->title));
    const coir_replacement values[] = {{"@@title@@", coir_buffer_text(&title)},
                                       {"@@icon@@", site->icon.url},
                                       {"@@sizes@@", site->icon_sizes},
                                       {"@@purpose@@", site->own_icon ? "any" : "any maskable"},
                                       {0}};
    bool added = !title.failed && add_filled(site, "game.manifest.json", values, NULL);
    coir_buffer_free(&title);
    return added;
}

static bool add_uncached(page *site, const char *name, const coir_replacement *values)
{
    coir_buffer text = {0};
    bool added = fill(site, name, values, &text) &&
                 coir_zip_writer_add(&site->package->zip, name, coir_buffer_text(&text), text.size, COIR_MODE_PLAIN);
    coir_buffer_free(&text);
    return added;
}

/* The version is a hash of the page and of all its files. The page and the list of files both hold it. */
static bool add_index(page *site)
{
    coir_buffer title = {0}, everything = {0};
    coir_buffer_add_html(&title, coir_buffer_text(&site->package->title));
    coir_buffer_add_text(&everything, coir_buffer_text(&site->offline));
    bool added = fill(site, "index.html", &(coir_replacement){0}, &everything);
    file_link whole = link_to("", coir_buffer_text(&everything), everything.size);

    const coir_replacement values[] = {{"@@title@@", coir_buffer_text(&title)},
                                       {"@@script@@", site->script.url},
                                       {"@@icon@@", site->icon.url},
                                       {"@@version@@", whole.version},
                                       {"@@files@@", coir_buffer_text(&site->offline)},
                                       {0}};
    added = added && !title.failed && !site->offline.failed && add_uncached(site, "index.html", values) &&
            add_uncached(site, "game.offline.json", values) && add_uncached(site, "game.offline.js", values);
    coir_buffer_free(&title);
    coir_buffer_free(&everything);
    return added;
}

bool coir_package_add_page(coir_package *package)
{
    page site = {.package = package};
    bool added = add_wasm(&site) && add_data(&site) && add_script(&site) && add_icon(&site) && add_manifest(&site) &&
                 add_index(&site);
    coir_buffer_free(&site.assets);
    coir_buffer_free(&site.offline);
    return added;
}
