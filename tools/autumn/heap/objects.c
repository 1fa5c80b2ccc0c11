// Single objects: those of a class, and those that point to one.
#include "autumn/analysis/origins.h"
#include "autumn/analysis/sites.h"
#include "autumn/heap/actions.h"
#include "autumn/heap/answer.h"
#include "autumn/snapshot.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *content_of(const Graph *graph, Node node) {
    const Content *content = snapshot_content(graph, node);
    return content ? graph_name(graph, content->text) : NULL;
}

static void print_instance(Classes *classes, Node node, const Site *site, const char *content) {
    const Graph *graph = classes->graph;
    uint32_t count = graph->counts[node];
    say(stdout, "%#-14" PRIx64 " %13s %7s  %s%s%s%s%s%s", graph->addresses[node],
        NUMBER(node_size(graph, node)), count && count != COUNT_UNKNOWN ? NUMBER(count) : "",
        class_of(classes, node)->name, content ? " \"" : "", content ? content : "",
        content ? "\"" : "", site->frame_count ? ", from " : "", site->summary);
}

int heap_instances(const Options *options) {
    const Graph *graph = snapshot_open(options->operands.items[0]);
    const char *name = options->operands.items[1];
    Classes classes = classes_of(graph);
    Sites sites = sites_of(graph, wants_json(options) ? DEFAULT_FRAMES : 1);
    uint64_t total, shown = 0;
    const uint64_t *instances = instances_of(&classes, name, &total);
    if (wants_json(options)) {
        answer_begin_json(graph, json_made("{}"), "instances", total);
    } else if (total) {
        printf("%-14s %13s %7s  Class\n", "Address", "Bytes", "Count");
    } else {
        say(stdout, "No live object has the class '%s'. 'autumn heap classes' lists those.", name);
    }
    for (Node node = 0; node < graph->node_count && shown < limit_of_list(options); node++) {
        if (!bit_is_set(instances, node)) continue;
        shown++;
        const Site *site = site_of(&sites, node);
        const char *content = content_of(graph, node);
        if (wants_json(options)) {
            json_t *item = json_of_node(graph, node);
            json_object_set_new(item, "allocated", json_of_site(site));
            json_object_set_new(item, "content", json_of_bytes(content));
            json_add_to_list(stdout, item);
        } else {
            print_instance(&classes, node, site, content);
        }
    }
    return answer_end(options, graph, shown, total);
}

static void show_reference(const Options *options, const Graph *graph, Step step) {
    bool holds = edge_holds(graph, step.edge);
    if (wants_json(options)) {
        json_t *item = json_of_step(graph, step);
        json_object_set_new(item, "holds", json_boolean(holds));
        json_add_to_list(stdout, item);
        return;
    }
    uint64_t address = graph->addresses[step.from];
    if (step.from < graph->root_count && step.edge->label == LABEL_WORD &&
        step.edge->value < LARGEST_EDGE_VALUE)
        address += step.edge->value * sizeof(uint64_t);
    char *name = name_of_step(graph, step);
    bool is_stale = !holds && step.edge->strength == STRENGTH_UNKNOWN;
    say(stdout, "    %#-14" PRIx64 "  %-10s  %s%s", address, name_of_strength(step.edge->strength),
        name, is_stale ? " (owns nothing)" : "");
    free(name);
}

static void show_references(const Options *options, const Graph *graph, Node target, bool holding,
                            uint64_t *shown) {
    for (Node node = 0; node < graph->node_count; node++) {
        FOR_EACH_EDGE(edge, graph, node) {
            if (edge->target != target || edge_holds(graph, edge) != holding) continue;
            if (*shown == limit_of_list(options)) return;
            ++*shown;
            show_reference(options, graph, (Step){node, edge});
        }
    }
}

int heap_references(const Options *options) {
    const Graph *graph = snapshot_open(options->operands.items[0]);
    Node target = node_at(graph, options->operands.items[1]);
    uint32_t total = 0, owners = 0;
    for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        total += edge->target == target;
        owners += edge->target == target && edge_owns(graph, edge);
    }
    uint32_t unexplained = unexplained_counts(graph, target, owners);
    if (wants_json(options)) {
        answer_begin_json(graph,
                          json_made("{so sI}", "object", json_of_node(graph, target),
                                    "unexplained_counts", (json_int_t)unexplained),
                          "references", total);
    } else {
        say(stdout, "%s has %s%s", node_in_words(graph, target), AMOUNT(total, "reference"),
            total ? ":" : ".");
    }
    uint64_t shown = 0;
    show_references(options, graph, target, true, &shown);
    show_references(options, graph, target, false, &shown);
    if (unexplained && !wants_json(options))
        say(stdout, "No pointer explains %s of its counts.", NUMBER(unexplained));
    return answer_end(options, graph, shown, total);
}
