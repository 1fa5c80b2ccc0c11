// graph_open, and then every analysis of `autumn heap` and `autumn leaks`.
#include "inspect/graph.h"
#include "target.h"

#include <inttypes.h>
#include <stdio.h>

static void ask_about(const char *path, const Graph *graph, Node node) {
    char address[24];
    snprintf(address, sizeof address, "%#" PRIx64, graph->addresses[node]);
    const char *class = graph_name(graph, node_type(graph, node)->name);
    const char *form = node % 2 ? "--json" : "--limit=3";
    AUTUMN("references", path, form, address);
    AUTUMN("roots", path, form, "--svg=picture", address);
    AUTUMN("roots", path, form, "--", class);
    AUTUMN("instances", path, form, "--", class);
}

void fuzz(char *input, size_t size) {
    const char *path = file_with(input, size);
    if (!AUTUMN("classes", path)) return;
    REQUIRE(AUTUMN("retained", path) && AUTUMN("largest", path) && AUTUMN("diff", path, path));
    REQUIRE(AUTUMN("largest", path, "--json") && AUTUMN("export", path, "exported"));
    REQUIRE(AUTUMN("leaks", path, "--json=report", "--svg=picture"));
    Graph graph;
    FILE *file = fopen(path, "r");
    REQUIRE(!graph_open(&graph, fileno(file)));
    fclose(file);
    for (Node node = graph.node_count, asked = 0; node-- > 0 && asked < 2; asked++)
        ask_about(path, &graph, node);
}
