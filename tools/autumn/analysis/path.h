// A path or a cycle as it is shown: whole if it is short, and otherwise abbreviated.
#ifndef AUTUMN_TOOLS_PATH_H
#define AUTUMN_TOOLS_PATH_H

#include "autumn/names.h"

#include <jansson.h>

// What a step is apart from the objects that it joins, and from any index. It has no padding.
typedef struct {
    Name holder, target;
    uint32_t label, value;
} StepShape;

StepShape shape_of_step(const Graph *graph, Step step);

// Steps of one shape that follow each other.
typedef struct {
    Step first;
    uint32_t count;
} Run;

enum { MOST_RUNS = 12, RUNS_BEFORE_GAP = 8 };

// Every step of some paths, for a picture. Starts as all zeros.
typedef struct {
    Step *steps;
    size_t count;
} Trail;

typedef struct {
    const Graph *graph;
    Trail *trail;
    bool is_long;
    Run runs[MOST_RUNS];
    uint32_t run_count;
    uint32_t omitted; // Steps that are left out, after the first RUNS_BEFORE_GAP runs.
    Node end;
} Path;

// `length` is how many steps will be added. They also go to `trail`, unless that is NULL.
Path path_begin(const Graph *graph, Node start, size_t length, Trail *trail);
void path_add(Path *path, Step step);

// One part of path_text, such as "Array[3]" or "Node.next ×500". The caller frees both.
char *path_run_text(const Path *path, uint32_t index);

// "Document.undo → Array[3] → block capture → Document".
char *path_text(const Path *path);

json_t *json_of_step(const Graph *graph, Step step);
json_t *json_of_path(const Path *path);

#endif
