// How much memory there is: by class, by what is retained, and by what has changed.
#include "autumn/analysis/best.h"
#include "autumn/analysis/dominators.h"
#include "autumn/heap/actions.h"
#include "autumn/heap/answer.h"
#include "autumn/progress.h"
#include "autumn/snapshot.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A class's line in a table. malloc's blocks count as its objects.
typedef struct {
    const char *class;
    Tally live;
    Tally other; // What they retain, or what was live earlier.
    uint64_t weight;
} Row;

static Row *row_of(Catalog *rows, const char *class) {
    bool is_new;
    Row *row = catalog_record(rows, class, strlen(class), sizeof *row, &is_new);
    row->class = class;
    return row;
}

// By class number.
static Tally *count_live(Classes *classes, Tally *total) {
    const Graph *graph = classes->graph;
    Tally *live = graph_array(graph->type_count, sizeof *live);
    progress_begin("counting", graph->node_count);
    for (Node node = graph->root_count; node < graph->node_count; node++) {
        progress_reach(node);
        if (node_is_dead(graph, node)) continue;
        Tally *tally = &live[class_of(classes, node)->number];
        tally->objects++;
        tally->bytes += node_size(graph, node);
        tally_add(total, graph, node);
    }
    progress_clear();
    return live;
}

// `others` is by class number, or NULL.
static Catalog rows_of(Classes *classes, const Tally *others, Tally *total) {
    const Tally *live = count_live(classes, total);
    Catalog rows = {0};
    for (size_t i = 0; i < classes->all.count; i++) {
        if (!live[i].objects) continue;
        Row *row = row_of(&rows, ((const NamedClass *)classes->all.records[i])->name);
        row->live = live[i];
        if (others) row->other = others[i];
        row->weight = (others ? others : live)[i].bytes;
    }
    return rows;
}

static int compare_rows(const void *first, const void *second) {
    const Row *one = *(Row *const *)first, *other = *(Row *const *)second;
    int order = ASCENDING(other->weight, one->weight);
    return order ? order : strcmp(one->class, other->class);
}

static void add_row_to_list(const Row *row, const char *name_of_other) {
    json_t *item = json_made("{ss}", "class", row->class);
    json_object_update_new(item, json_of_tally(row->live));
    if (name_of_other) json_object_set_new(item, name_of_other, json_of_tally(row->other));
    json_add_to_list(stdout, item);
}

static void print_heading(const Graph *graph, Tally total) {
    say(stdout, "%s (process %u) has %s, and %s with malloc's.",
        graph_name(graph, graph->header->program), graph->header->process,
        AMOUNT(total.objects, "live object"), AMOUNT(total.bytes, "byte"));
}

static int list_classes(const Options *options, Classes *classes, const Tally *retained) {
    const Graph *graph = classes->graph;
    Tally total = {0};
    Catalog rows = rows_of(classes, retained, &total);
    catalog_sort(&rows, compare_rows);
    if (wants_json(options)) {
        answer_begin_json(graph, json_made("{so}", "live", json_of_tally(total)), "classes",
                          rows.count);
    } else {
        print_heading(graph, total);
        printf("\n%13s %15s%s  Class\n", "Objects", "Bytes", retained ? "  Retained bytes" : "");
    }
    size_t shown = 0;
    for (; shown < rows.count && shown < limit_of_list(options); shown++) {
        const Row *row = rows.records[shown];
        if (wants_json(options)) {
            add_row_to_list(row, retained ? "retained" : NULL);
            continue;
        }
        printf("%13s %15s", NUMBER(row->live.objects), NUMBER(row->live.bytes));
        if (retained) printf(" %15s", NUMBER(row->other.bytes));
        say(stdout, "  %s", row->class);
    }
    return answer_end(options, graph, shown, rows.count);
}

int heap_classes(const Options *options) {
    Classes classes = classes_of(snapshot_open(options->operands.items[0]));
    return list_classes(options, &classes, NULL);
}

int heap_retained(const Options *options) {
    Classes classes = classes_of(snapshot_open(options->operands.items[0]));
    Dominators dominators = dominators_of(classes.graph);
    return list_classes(options, &classes, retained_by_class(&dominators, &classes));
}

int heap_largest(const Options *options) {
    const Graph *graph = snapshot_open(options->operands.items[0]);
    Classes classes = classes_of(graph);
    Dominators found = dominators_of(graph);
    Best best = {.limit = options->limit};
    // Most of malloc's blocks have nothing to do with objects.
    for (uint32_t place = 1; place < found.count; place++)
        if (found.nodes[place] >= graph->root_count && found.retained[place].objects)
            best_offer(&best, (Candidate){~found.retained[place].bytes, place});
    best_settle(&best);
    if (wants_json(options)) {
        answer_begin_json(graph, json_made("{}"), "objects", best.offered);
    } else {
        printf("%15s %13s  %-14s  Class\n", "Retained bytes", "Objects", "Address");
    }
    for (size_t i = 0; i < best.count; i++) {
        Node node = found.nodes[best.kept[i].item];
        Tally retained = found.retained[best.kept[i].item];
        if (wants_json(options)) {
            json_t *item = json_of_node(graph, node);
            json_object_set_new(item, "retained", json_of_tally(retained));
            json_add_to_list(stdout, item);
        } else {
            say(stdout, "%15s %13s  %#-14" PRIx64 "  %s", NUMBER(retained.bytes),
                NUMBER(retained.objects), graph->addresses[node], class_of(&classes, node)->name);
        }
    }
    return answer_end(options, graph, best.count, best.offered);
}

static int64_t growth(uint64_t earlier, uint64_t later) { return (int64_t)(later - earlier); }

// Those that have not changed come last, and are not counted.
static size_t sort_by_change(Catalog *rows) {
    size_t changed = 0;
    for (size_t i = 0; i < rows->count; i++) {
        Row *row = rows->records[i];
        row->weight = 2 * (uint64_t)llabs(growth(row->other.bytes, row->live.bytes)) +
                      (row->other.objects != row->live.objects);
        changed += row->weight != 0;
    }
    catalog_sort(rows, compare_rows);
    return changed;
}

int heap_diff(const Options *options) {
    Classes earlier = classes_of(snapshot_open(options->operands.items[0]));
    Classes later = classes_of(snapshot_open(options->operands.items[1]));
    Tally earlier_total = {0}, total = {0};
    Catalog earlier_rows = rows_of(&earlier, NULL, &earlier_total);
    Catalog rows = rows_of(&later, NULL, &total);
    for (size_t i = 0; i < earlier_rows.count; i++) {
        const Row *row = earlier_rows.records[i];
        row_of(&rows, row->class)->other = row->live;
    }
    size_t changed = sort_by_change(&rows), shown = 0;
    if (wants_json(options)) {
        answer_begin_json(later.graph,
                          json_made("{so so}", "live", json_of_tally(total), "earlier",
                                    json_of_tally(earlier_total)),
                          "classes", changed);
    } else {
        say(stdout, "Live objects: %s, to %s. Bytes with malloc's: %s, to %s.",
            CHANGE(growth(earlier_total.objects, total.objects)), NUMBER(total.objects),
            CHANGE(growth(earlier_total.bytes, total.bytes)), NUMBER(total.bytes));
        if (changed) printf("\n%13s %15s %13s  Class\n", "Objects", "Bytes", "Now");
    }
    for (; shown < changed && shown < limit_of_list(options); shown++) {
        const Row *row = rows.records[shown];
        if (wants_json(options)) {
            add_row_to_list(row, "earlier");
        } else {
            say(stdout, "%13s %15s %13s  %s", CHANGE(growth(row->other.objects, row->live.objects)),
                CHANGE(growth(row->other.bytes, row->live.bytes)), NUMBER(row->live.objects),
                row->class);
        }
    }
    return answer_end(options, later.graph, shown, changed);
}
