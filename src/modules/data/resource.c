#include "modules/data/resource.h"

static bool read_data(coir_resource *resource, coir_asset *asset, const coir_files *files)
{
    (void)files;
    coir_data_tree *tree = &((coir_data_record *)resource)->tree;
    bool read = coir_data_tree_read(tree, asset->path, &asset->file);
    resource->weight = 2 * resource->weight + tree->count * sizeof *tree->nodes;
    return read;
}

static bool adopt_data(coir_resource *resource, coir_resource *replaced)
{
    coir_data_record *data = (coir_data_record *)resource, *older = (coir_data_record *)replaced;
    if (!older) {
        return true;
    }
    if (!COIR_RESERVE(older->older_trees, older->older_capacity, older->older_count + 1)) {
        return false;
    }
    data->older_trees = older->older_trees;
    data->older_capacity = older->older_capacity;
    data->older_count = older->older_count + 1;
    data->older_trees[older->older_count] = older->tree;
    older->tree = (coir_data_tree){0};
    older->older_trees = NULL;
    older->older_count = 0;
    return true;
}

static void free_data(coir_resource *resource)
{
    coir_data_record *data = (coir_data_record *)resource;
    atomic_fetch_add(&coir_data_frees, 1);
    for (uint32_t i = 0; i < data->older_count; i++) {
        coir_data_tree_free(&data->older_trees[i]);
    }
    coir_free(data->older_trees);
    coir_data_tree_free(&data->tree);
}

static bool describe(const coir_asset *asset, const coir_files *files, coir_fact_fn *fact)
{
    static const char *const formats[] = {"json", "plist-xml", "plist-binary"};
    static const char *const types[] = {"", "null", "bool", "number", "string", "array", "object"};
    (void)files;
    coir_data_tree tree;
    if (!coir_data_tree_read(&tree, asset->path, &(coir_file){.bytes = asset->file.bytes, .size = asset->file.size})) {
        return false;
    }
    const coir_data_node *root = tree.nodes;
    fact("kind", "data");
    fact("format", formats[tree.format]);
    coir_fact_count(fact, "values", tree.count);
    fact("root", types[root->type]);
    coir_fact_count(fact, "members", root->type >= COIR_VALUE_ARRAY ? root->count : 0);
    for (uint32_t i = 0; root->type == COIR_VALUE_OBJECT && i < root->count; i++) {
        coir_fact_item(fact, "key", i, tree.strings + tree.nodes[coir_data_member(&tree, root, i)].key);
    }
    coir_data_tree_free(&tree);
    return true;
}

const coir_resource_type coir_data_type = {
    .noun = "data file",
    .formats = "data: any other JSON, and XML or binary plists",
    .size = sizeof(coir_data_record),
    .rank = COIR_RANK_CONTENT + 90, /* after every type that has a key of its own */
    .is_data = true,
    .recognise = coir_data_recognise,
    .read = read_data,
    .adopt = adopt_data,
    .free = free_data,
    .describe = describe,
};

coir_data coir_data_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return (coir_data){coir_cache_load(coir_context_of(director), &coir_data_type, path, 0)};
}

bool coir_data_unload(coir_data data)
{
    COIR_API_CALL;
    return coir_cache_unload(data.id, &coir_data_type);
}

coir_value coir_data_root(coir_data data)
{
    COIR_API_CALL;
    const coir_resource *resource = coir_cache_require(data.id, &coir_data_type);
    return resource ? (coir_value){.id = data.id, .version = resource->revision} : (coir_value){0};
}
