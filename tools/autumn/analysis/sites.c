#include "autumn/analysis/sites.h"

#include "autumn/options.h"
#include "autumn/printing.h"
#include "autumn/snapshot.h"
#include "common/fail.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

typedef enum { BY_USER, BY_FOUNDATION, BY_SYSTEM } Author;

// By the image alone, since reading a large library's debug information takes long.
static Author author_of(const Graph *graph, uint64_t address) {
    static const struct {
        const char *prefix;
        Author author;
    } LIBRARIES[] = {{"libautumn-core.so", BY_FOUNDATION},
                     {"libgnustep-base.so", BY_FOUNDATION},
                     {"libobjc.so", BY_SYSTEM},
                     {"libc.so", BY_SYSTEM},
                     {"ld-linux", BY_SYSTEM}};
    const Image *image = symbols_image(snapshot_symbols(graph), address);
    for (size_t i = 0; image && i < sizeof LIBRARIES / sizeof *LIBRARIES; i++)
        if (text_after(basename(graph_name(graph, image->path)), LIBRARIES[i].prefix))
            return LIBRARIES[i].author;
    return BY_USER;
}

typedef struct {
    uint64_t entry; // The outermost of Foundation's frames before the first that is kept.
    const CodePlace *kept[MOST_FRAMES];
    uint32_t count;
} Choice;

static Choice choose_frames(const Sites *sites, uint32_t frame, Author wanted) {
    const Graph *graph = sites->graph;
    Choice choice = {0};
    for (; frame && choice.count < sites->depth; frame = graph->frames[frame].caller) {
        uint64_t address = graph->frames[frame].return_address;
        Author author = author_of(graph, address);
        if (author == BY_FOUNDATION && author != wanted && !choice.count) choice.entry = address;
        if (author != wanted) continue;
        for (const CodePlace *place = symbols_call(snapshot_symbols(graph), address);
             place && choice.count < sites->depth; place = place->inlined_at)
            if (!place->function || !text_equals(place->function, "_start"))
                choice.kept[choice.count++] = place;
    }
    return choice;
}

// The function that was called, and not one that was inlined into it.
static const CodePlace *callee_at(const Graph *graph, uint64_t return_address) {
    const CodePlace *place = symbols_call(snapshot_symbols(graph), return_address);
    while (place->inlined_at) place = place->inlined_at;
    return place;
}

static const Site *find_site(Sites *sites, uint32_t frame) {
    Choice choice = choose_frames(sites, frame, BY_USER);
    if (!choice.count) choice = choose_frames(sites, frame, BY_FOUNDATION);
    Site site = {.frames = allocated(calloc(choice.count + 1, sizeof(void *)))};
    if (choice.entry) site.frames[site.frame_count++] = callee_at(sites->graph, choice.entry);
    for (uint32_t i = 0; i < choice.count; i++) site.frames[site.frame_count++] = choice.kept[i];

    char *text = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&text, &size));
    for (uint32_t i = 0; i < site.frame_count; i++)
        fprintf(stream, "%s\n", symbols_code_text(site.frames[i]));
    site.text = allocated(fclose(stream) == 0 ? text : NULL);

    bool is_new;
    Site *known = catalog_record(&sites->all, text, size, sizeof site, &is_new);
    if (is_new) {
        *known = site;
        known->summary = choice.count ? symbols_code_text(choice.kept[0]) : "";
    } else {
        free(site.frames);
        free(text);
    }
    return known;
}

Sites sites_of(const Graph *graph, uint32_t depth) {
    return (Sites){.graph = graph,
                   .depth = depth,
                   .by_frame = graph_array(graph->frame_count + UINT64_C(1), sizeof(void *))};
}

const Site *site_of(Sites *sites, Node node) {
    uint32_t frame = sites->graph->birthplaces ? sites->graph->birthplaces[node] : 0;
    if (!sites->by_frame[frame]) sites->by_frame[frame] = find_site(sites, frame);
    return sites->by_frame[frame];
}

json_t *json_of_site(const Site *site) {
    json_t *frames = json_made("[]");
    for (uint32_t i = 0; i < site->frame_count; i++) {
        const CodePlace *place = site->frames[i];
        json_t *line = place->file && place->line ? json_made("i", place->line) : json_null();
        json_array_append_new(frames, json_made("{so so so so so}", "function",
                                                json_of_bytes(place->function), "file",
                                                json_of_bytes(place->file), "line", line, "image",
                                                json_of_bytes(place->image), "offset",
                                                json_of_address(place->offset)));
    }
    return frames;
}
