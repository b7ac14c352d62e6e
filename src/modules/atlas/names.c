#include "modules/atlas/names.h"

#include "base/hash.h"
#include "modules/atlas/resource.h"
#include "render/images.h"

typedef struct coir_atlas_name {
    struct coir_atlas_name *next;
    struct coir_atlas_name **link; /* what points to this one; null if it is not in the table */
    const coir_atlas_record *atlas;
    uint32_t hash;
    uint32_t entry; /* in the file's names of frames, and then on into its names of animations */
} name_record;

typedef struct name_table {
    coir_module module;
    name_record **buckets;
    uint32_t bucket_count; /* zero or a power of two */
    size_t name_count;
    uint64_t atlases_loaded;
} name_table;

static void close_table(coir_module *module)
{
    coir_free((void *)((name_table *)module)->buckets);
}

static const coir_module_type table_type = {.size = sizeof(name_table), .close = close_table};

static uint32_t hash_of(const char *name)
{
    return (uint32_t)coir_scramble(coir_text_hash(name, strlen(name)));
}

static uint32_t count_of(const coir_atlas_file *file)
{
    return file->frame_names.count + file->sequence_names.count;
}

static coir_atlas_entry entry_at(const coir_atlas_file *file, uint32_t index)
{
    uint32_t frames = file->frame_names.count;
    return index < frames ? file->frame_names.entries[index] : file->sequence_names.entries[index - frames];
}

static void link_in(name_table *table, name_record *name)
{
    name->link = &table->buckets[name->hash & (table->bucket_count - 1)];
    name->next = *name->link;
    if (name->next) {
        name->next->link = &name->next;
    }
    *name->link = name;
}

static bool grow(name_table *table, size_t needed)
{
    uint32_t count = 64, older_count = table->bucket_count;
    while (count < needed && count < (1U << 28)) {
        count *= 2;
    }
    if (count <= older_count) {
        return true;
    }
    name_record **older = table->buckets, **buckets = (name_record **)coir_alloc(count * sizeof *buckets);
    if (!buckets) {
        return false;
    }
    table->buckets = buckets;
    table->bucket_count = count;
    for (uint32_t i = 0; i < older_count; i++) {
        for (name_record *name = older[i], *next; name; name = next) {
            next = name->next;
            link_in(table, name);
        }
    }
    coir_free((void *)older);
    return true;
}

bool coir_atlas_names_reserve(coir_atlas_record *atlas)
{
    name_table *table = (name_table *)coir_module_attach(atlas->resource.context, &table_type);
    bool room = table && grow(table, table->name_count + count_of(&atlas->file));
    atlas->names = room ? coir_alloc(count_of(&atlas->file) * sizeof *atlas->names) : NULL;
    return atlas->names != NULL;
}

void coir_atlas_names_add(coir_atlas_record *atlas, const coir_atlas_record *older)
{
    name_table *table = (name_table *)coir_module_find(atlas->resource.context, &table_type);
    const coir_atlas_file *file = &atlas->file;
    atlas->order = older ? older->order : table->atlases_loaded++;
    for (uint32_t i = 0; i < count_of(file); i++) {
        /* Names are sorted, and of equal ones the last counts. */
        const char *text = coir_atlas_text(file, entry_at(file, i).name);
        if (i + 1 == file->frame_names.count || i + 1 == count_of(file) ||
            strcmp(text, coir_atlas_text(file, entry_at(file, i + 1).name)) != 0) {
            atlas->names[i] = (name_record){.atlas = atlas, .hash = hash_of(text), .entry = i};
            link_in(table, &atlas->names[i]);
            table->name_count++;
        }
    }
}

void coir_atlas_names_remove(coir_atlas_record *atlas)
{
    /* At the director's end, the table has gone before the atlases do. */
    name_table *table = atlas->names ? (name_table *)coir_module_find(atlas->resource.context, &table_type) : NULL;
    for (uint32_t i = 0; table && i < count_of(&atlas->file); i++) {
        const name_record *name = &atlas->names[i];
        if (name->link) {
            *name->link = name->next;
            if (name->next) {
                name->next->link = name->link;
            }
            table->name_count--;
        }
    }
    coir_free(atlas->names);
}

/* Zero if it is of the other kind, its sheet has been unloaded, or it is an animation with no frames. */
static uint64_t id_of(const name_record *name, coir_atlas_name_kind kind)
{
    const coir_atlas_record *atlas = name->atlas;
    uint32_t index = entry_at(&atlas->file, name->entry).index;
    if (name->entry >= atlas->file.frame_names.count) {
        return kind == COIR_NAME_ANIMATION ? atlas->animations[index].id : 0;
    }
    coir_image image = atlas->frames[index];
    return kind == COIR_NAME_IMAGE && coir_images_find(atlas->resource.context->graphics, image) ? image.id : 0;
}

uint64_t coir_atlas_names_find(const coir_context *context, coir_atlas_name_kind kind, const char *name)
{
    const name_table *table = (const name_table *)coir_module_find(context, &table_type);
    uint32_t hash = hash_of(name);
    uint64_t found = 0, order = UINT64_MAX;
    const name_record *other = table && table->buckets ? table->buckets[hash & (table->bucket_count - 1)] : NULL;
    for (; other; other = other->next) {
        const coir_atlas_file *file = &other->atlas->file;
        if (other->hash == hash && other->atlas->order < order && id_of(other, kind) &&
            strcmp(coir_atlas_text(file, entry_at(file, other->entry).name), name) == 0) {
            found = id_of(other, kind);
            order = other->atlas->order;
        }
    }
    return found;
}
