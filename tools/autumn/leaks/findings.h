// The leaks of one graph, in groups. Each leaked byte is in exactly one group.
#ifndef AUTUMN_TOOLS_LEAKS_FINDINGS_H
#define AUTUMN_TOOLS_LEAKS_FINDINGS_H

#include "autumn/analysis/cycles.h"
#include "autumn/analysis/sites.h"
#include "autumn/leaks/suppressions.h"

// The part of a group that is of one class. Here malloc's blocks count as objects.
typedef struct {
    const NamedClass *class;
    Tally tally;
} Share;

// Cycles with the same links, or else objects of one class, that were allocated at one site.
typedef struct {
    bool is_cycle, is_certain;
    uint64_t instances;
    Tally total;    // With all that they hold.
    Catalog shares; // The largest first.
    const Site *site;
    Node example; // For a cycle, the start of `path`.
    Path path;
    Node searched_from;
} Group;

typedef struct {
    const Graph *graph;
    Classes classes;
    Sites sites;
    Cycles cycles;
    Catalog groups; // Cycles first, and then the largest first.
    uint64_t live_objects;
    Tally leaked;
    Suppressed suppressed;
    uint64_t not_followed[STRENGTH_WEAK + 1]; // Edges, by their strength.
    uint64_t not_followed_to_leaks;
} Findings;

Findings *findings_of(const Graph *graph, Suppressions *suppressions, uint32_t frames);

// Adds every step of a group's example.
void findings_trace(Findings *findings, const Group *group, Trail *trail);

#endif
