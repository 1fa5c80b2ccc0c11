#include "autumn/export/picture.h"

#include "autumn/export/graphviz.h"
#include "autumn/output.h"
#include "autumn/snapshot.h"

#include <inttypes.h>
#include <stdlib.h>

enum { STEPS_AT_EACH_END = 5, LONGEST_WHOLE_PATH = 2 * STEPS_AT_EACH_END + 2, MOST_LINKS = 120 };

#define FAINT "#6b7280"

typedef struct {
    const char *fill, *border;
} Colours;

static const Colours PLAIN = {"#f8fafc", "#94a3b8"}, ROOT = {"#dbeafe", "#2563eb"},
                     GOAL = {"#fef3c7", "#d97706"}, CYCLE = {"#fee2e2", "#dc2626"};

// A step, or else the nodes that were left out between two others.
typedef struct {
    Node from, to;
    const Edge *edge;
    size_t skipped_nodes;
    bool is_in_cycle;
} Link;

typedef struct {
    const Graph *graph;
    FILE *dot;
    Link links[MOST_LINKS + LONGEST_WHOLE_PATH];
    size_t link_count, omitted_paths;
} Picture;

static void add_link(Picture *picture, Link link) {
    for (Link *old = picture->links; old < picture->links + picture->link_count; old++) {
        if (old->from != link.from || old->to != link.to || old->edge != link.edge) continue;
        old->is_in_cycle |= link.is_in_cycle;
        return;
    }
    picture->links[picture->link_count++] = link;
}

static void add_path(Picture *picture, const Step *steps, size_t count) {
    bool is_cycle = steps[count - 1].edge->target == steps[0].from;
    for (size_t i = 0; i < count; i++) {
        if (i == STEPS_AT_EACH_END && count > LONGEST_WHOLE_PATH) {
            size_t resumed = count - STEPS_AT_EACH_END;
            add_link(picture,
                     (Link){steps[i].from, steps[resumed].from, NULL, resumed - i - 1, is_cycle});
            i = resumed;
        }
        add_link(picture, (Link){steps[i].from, steps[i].edge->target, steps[i].edge, 0, is_cycle});
    }
}

// A path ends where the next step starts elsewhere, or where it has come full circle.
static size_t path_length(const Step *steps, size_t count) {
    size_t length = 1;
    while (length < count && steps[length].from == steps[length - 1].edge->target &&
           steps[length].from != steps[0].from)
        length++;
    return length;
}

static Colours colours_of(const Picture *picture, Node node) {
    if (node < picture->graph->root_count) return ROOT;
    Colours colours = GOAL;
    for (const Link *link = picture->links; link < picture->links + picture->link_count; link++) {
        if (link->from != node) continue;
        if (link->is_in_cycle) return CYCLE;
        colours = PLAIN;
    }
    return colours;
}

static void draw_details(const Graph *graph, Node node, FILE *dot) {
    const Content *content = snapshot_content(graph, node);
    if (content) {
        fputs("<tr><td>“", dot);
        graphviz_write_text(dot, graph_name(graph, content->text));
        fputs("”</td></tr>", dot);
    }
    fprintf(dot, "<tr><td><font point-size='9' color='" FAINT "'>%#" PRIx64 " · %" PRIu64 " bytes",
            graph->addresses[node], node_size(graph, node));
    uint32_t count = graph->counts[node];
    if (count && count != COUNT_UNKNOWN) fprintf(dot, " · count %" PRIu32, count);
    fputs("</font></td></tr>", dot);
}

static void write_and_free(FILE *dot, char *text) {
    graphviz_write_text(dot, text);
    free(text);
}

static void draw_node(const Picture *picture, Node node) {
    Colours colours = colours_of(picture, node);
    fprintf(picture->dot,
            "n%" PRIu32 " [fillcolor=\"%s\" color=\"%s\" "
            "label=<<table border='0' cellspacing='0' cellpadding='1'><tr><td><b>",
            node, colours.fill, colours.border);
    write_and_free(picture->dot, name_of_node(picture->graph, node));
    fputs("</b></td></tr>", picture->dot);
    if (node >= picture->graph->root_count) draw_details(picture->graph, node, picture->dot);
    fputs("</table>>]\n", picture->dot);
}

static bool is_in_links(const Link *first, const Link *end, Node node) {
    while (first < end && first->from != node && first->to != node) first++;
    return first < end;
}

static void draw_link(const Picture *picture, const Link *link) {
    FILE *dot = picture->dot;
    const char *colour = link->is_in_cycle ? CYCLE.border : "#475569";
    if (!link->edge) {
        ptrdiff_t gap = link - picture->links;
        fprintf(dot,
                "gap%td [style=\"rounded,dashed\" color=\"%s\" fontcolor=\"" FAINT
                "\" label=\"%zu more\"]\nn%" PRIu32 " -> gap%td -> n%" PRIu32 " [color=\"%s\"]\n",
                gap, PLAIN.border, link->skipped_nodes, link->from, gap, link->to, colour);
        return;
    }
    bool holds = edge_holds(picture->graph, link->edge);
    const char *style = link->edge->strength == STRENGTH_STRONG ? "solid" : "dashed";
    // The cell keeps the words clear of the line.
    fprintf(dot,
            "n%" PRIu32 " -> n%" PRIu32 " [color=\"%s\" style=%s "
            "label=<<table border='0' cellpadding='3'><tr><td>",
            link->from, link->to, colour, holds ? style : "dotted");
    // Only a global's place among the roots has a name.
    NodeKind holder = node_kind(picture->graph, link->from);
    if (holder == NODE_GLOBALS || holder >= FIRST_HEAP_KIND)
        write_and_free(dot, name_of_edge(picture->graph, (Step){link->from, link->edge}));
    if (!holds) fprintf(dot, " (%s)", name_of_strength(link->edge->strength));
    fputs("</td></tr></table>>]\n", dot);
}

static void draw(const Picture *picture) {
    FILE *dot = picture->dot;
    fputs("digraph heap {\n"
          "graph [bgcolor=white pad=0.2 ranksep=0.25 nodesep=0.4 fontname=Helvetica fontsize=11 "
          "fontcolor=\"" FAINT "\"]\n"
          "node [shape=box style=\"rounded,filled\" margin=\"0.18,0.07\" penwidth=1.2 "
          "fontname=Helvetica fontsize=12 fontcolor=\"#0f172a\"]\n"
          "edge [arrowsize=0.7 penwidth=1.2 fontname=Helvetica fontsize=11 "
          "fontcolor=\"#1e293b\"]\n",
          dot);
    if (!picture->link_count) fputs("none [shape=plain style=\"\" label=\"No path\"]\n", dot);
    if (picture->omitted_paths)
        fprintf(dot, "label=\"\\nPaths left out: %zu\"\n", picture->omitted_paths);
    for (const Link *link = picture->links; link < picture->links + picture->link_count; link++) {
        if (!is_in_links(picture->links, link, link->from)) draw_node(picture, link->from);
        if (!is_in_links(picture->links, link, link->to) && link->to != link->from)
            draw_node(picture, link->to);
        draw_link(picture, link);
    }
    fputs("}\n", dot);
}

void export_picture(const Graph *graph, const Step *steps, size_t count, const char *path) {
    FILE *file = output_open(path);
    Picture picture = {.graph = graph, .dot = graphviz_begin()};
    for (size_t done = 0, length; done < count; done += length) {
        length = path_length(steps + done, count - done);
        if (picture.link_count < MOST_LINKS)
            add_path(&picture, steps + done, length);
        else
            picture.omitted_paths++;
    }
    draw(&picture);
    graphviz_render(picture.dot, file);
    output_finish(file);
}
