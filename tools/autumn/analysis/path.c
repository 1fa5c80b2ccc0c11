#include "autumn/analysis/path.h"

#include "autumn/catalog.h"
#include "autumn/printing.h"
#include "common/fail.h"
#include "common/text.h"

#include <stdlib.h>
#include <string.h>

StepShape shape_of_step(const Graph *graph, Step step) {
    StepShape shape = {node_type(graph, step.from)->path_name,
                       node_type(graph, step.edge->target)->path_name, step.edge->label, 0};
    if (shape.label == LABEL_NAMED_VALUE) shape.label = LABEL_VALUE;
    // In plain memory an offset is as good as an index.
    if (shape.label == LABEL_IVAR ||
        (shape.label == LABEL_WORD && node_kind(graph, step.from) == NODE_OBJECT))
        shape.value = step.edge->value;
    return shape;
}

Path path_begin(const Graph *graph, Node start, size_t length, Trail *trail) {
    return (Path){.graph = graph, .trail = trail, .is_long = length > MOST_RUNS, .end = start};
}

static bool continues(const Path *path, Run run, Step step) {
    StepShape one = shape_of_step(path->graph, run.first), other = shape_of_step(path->graph, step);
    return memcmp(&one, &other, sizeof one) == 0 && run.first.edge->strength == step.edge->strength;
}

void path_add(Path *path, Step step) {
    Trail *trail = path->trail;
    if (trail) {
        trail->steps = with_room_after(trail->steps, trail->count, sizeof step);
        trail->steps[trail->count++] = step;
    }
    path->end = step.edge->target;
    if (path->is_long && path->run_count &&
        continues(path, path->runs[path->run_count - 1], step)) {
        path->runs[path->run_count - 1].count++;
        return;
    }
    if (path->run_count == MOST_RUNS) {
        Run *after_gap = &path->runs[RUNS_BEFORE_GAP];
        path->omitted += after_gap->count;
        memmove(after_gap, after_gap + 1, (--path->run_count - RUNS_BEFORE_GAP) * sizeof(Run));
    }
    path->runs[path->run_count++] = (Run){step, 1};
}

char *path_run_text(const Path *path, uint32_t index) {
    Run run = path->runs[index];
    char *step = name_of_step(path->graph, run.first);
    if (run.count == 1) return step;
    char *text = text_format("%s ×%s", step, NUMBER(run.count));
    free(step);
    return text;
}

char *path_text(const Path *path) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = allocated(open_memstream(&text, &size));
    for (uint32_t i = 0; i < path->run_count; i++) {
        if (i == RUNS_BEFORE_GAP && path->omitted)
            fprintf(stream, "(%s) → ", AMOUNT(path->omitted, "more step"));
        char *run = path_run_text(path, i);
        fprintf(stream, "%s → ", run);
        free(run);
    }
    char *end = name_in_path(path->graph, path->end);
    fputs(end, stream);
    free(end);
    return allocated(fclose(stream) == 0 ? text : NULL);
}

json_t *json_of_step(const Graph *graph, Step step) {
    char *edge = name_of_edge(graph, step), *text = name_of_step(graph, step);
    json_t *value = json_made("{ss so ss ss}", "text", text, "from", json_of_node(graph, step.from),
                              "edge", edge, "strength", name_of_strength(step.edge->strength));
    free(edge);
    free(text);
    return value;
}

json_t *json_of_path(const Path *path) {
    json_t *steps = json_made("[]");
    for (uint32_t i = 0; i < path->run_count; i++) {
        if (i == RUNS_BEFORE_GAP && path->omitted)
            json_array_append_new(steps, json_made("{sI}", "omitted", (json_int_t)path->omitted));
        json_t *step = json_of_step(path->graph, path->runs[i].first);
        json_object_set_new(step, "repeats", json_made("I", (json_int_t)path->runs[i].count));
        json_array_append_new(steps, step);
    }
    char *text = path_text(path);
    json_t *value = json_made("{ss so so}", "text", text, "steps", steps, "end",
                              json_of_node(path->graph, path->end));
    free(text);
    return value;
}
