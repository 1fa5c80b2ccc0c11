// Where objects were allocated, in the frames that a user cares about.
#ifndef AUTUMN_TOOLS_SITES_H
#define AUTUMN_TOOLS_SITES_H

#include "autumn/catalog.h"
#include "autumn/symbols.h"
#include "inspect/graph.h"

#include <jansson.h>

// Allocations whose frames read the same have one site.
typedef struct {
    uint32_t frame_count;
    const CodePlace **frames; // Innermost first.
    const char *text;         // Their words, for putting sites in an order.
    const char *summary;      // The words of the program's innermost frame.
} Site;

typedef struct {
    const Graph *graph;
    uint32_t depth;
    Catalog all;
    const Site **by_frame;
} Sites;

// A site has up to `depth` of the program's own frames, after the Foundation method that they
// called, if any.
Sites sites_of(const Graph *graph, uint32_t depth);

// It has no frames if the allocation was not recorded.
const Site *site_of(Sites *sites, Node node);

json_t *json_of_site(const Site *site);

#endif
