#include "kinds.h"

#include "director/director.h"

#include <SDL3/SDL_filesystem.h>

/* Atlases come after any other kind of plist. Audio comes last because an MP3 has no sure signature. */
const coir_kind *const coir_kinds[] = {
    &coir_kind_image,
    &coir_kind_zip,
    &coir_kind_save,
    &coir_kind_replay,
    &coir_kind_bmfont,
    &coir_kind_map,
    &coir_kind_particles,
    &coir_kind_atlas,
    &coir_kind_face,
    &coir_kind_audio,
    NULL,
};

static const char *why_unknown(const uint8_t *bytes, size_t size)
{
    if (size == 0) {
        return "the file is empty";
    }
    if (coir_has_magic(bytes, size, "\xff\xfe") || coir_has_magic(bytes, size, "\xfe\xff")) {
        return "byte 0: the file is UTF-16 text; save it as UTF-8";
    }
    if (coir_has_magic(bytes, size, "version https://git-lfs")) {
        return "line 1: the file is a Git LFS pointer; `git lfs pull` fetches the asset";
    }
    return "byte 0: the file does not begin as any asset that Coir reads; `coir --help` lists them";
}

static bool read_file(const char *path, coir_asset *asset)
{
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(path, &info)) {
        return coir_fail(COIR_ERROR_FILE, "%s: the file cannot be opened (%s)", path, SDL_GetError());
    }
    if (info.type != SDL_PATHTYPE_FILE) {
        return coir_fail(COIR_ERROR_FILE, "%s: this is %s, not a file", path,
                         info.type == SDL_PATHTYPE_DIRECTORY ? "a folder" : "a pipe or a device");
    }

    /* The path is the shell's, so no search path applies. */
    coir_files disk = {.read = coir_disk_read, .home = ""};
    return coir_asset_read_again(&disk, path, asset);
}

const coir_kind *coir_kind_open(const char *path, coir_asset *asset)
{
    if (!read_file(path, asset)) {
        return NULL;
    }
    for (const coir_kind *const *kind = coir_kinds; *kind; kind++) {
        if ((*kind)->recognise(asset->file.bytes, asset->file.size)) {
            return *kind;
        }
    }
    coir_fail(COIR_ERROR_FORMAT, "%s: %s", path, why_unknown(asset->file.bytes, asset->file.size));
    coir_asset_close(asset);
    return NULL;
}
