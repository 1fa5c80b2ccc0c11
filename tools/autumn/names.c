#include "autumn/names.h"

#include "autumn/snapshot.h"
#include "common/fail.h"
#include "common/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool steers_terminal(utf8proc_int32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property(character);
    switch (property->bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI: return true;
    }
    return property->category == UTF8PROC_CATEGORY_CC ||
           property->category == UTF8PROC_CATEGORY_ZL || property->category == UTF8PROC_CATEGORY_ZP;
}

static char *escaped(const char *bytes, bool is_for_terminal) {
    const char *end = bytes + strlen(bytes);
    char *text = allocated(malloc((end - bytes) * strlen("\\xFF") + 1)), *next = text;
    while (bytes < end) {
        utf8proc_int32_t character = 0;
        ssize_t length = utf8proc_iterate((const uint8_t *)bytes, end - bytes, &character);
        if (length < 0 || (is_for_terminal && steers_terminal(character))) {
            next += sprintf(next, "\\x%02X", (uint8_t)*bytes++);
        } else {
            next = mempcpy(next, bytes, length);
            bytes += length;
        }
    }
    *next = '\0';
    return text;
}

char *text_as_utf8(const char *bytes) { return escaped(bytes, false); }
char *text_for_terminal(const char *bytes) { return escaped(bytes, true); }

// Takes the text, and frees it.
static char *made_valid(char *bytes) {
    char *text = text_as_utf8(bytes);
    free(bytes);
    return text;
}

char *name_of_type(const Graph *graph, const Type *type) {
    const char *name = graph_name(graph, type->name);
    if (type->kind == NODE_GLOBALS) return made_valid(text_format("globals of %s", basename(name)));
    if (!type->code) return text_as_utf8(name);
    const CodePlace *code = symbols_code(snapshot_symbols(graph), type->code);
    return made_valid(text_format("%s %s", name, symbols_code_text(code)));
}

char *name_of_node(const Graph *graph, Node node) {
    return name_of_type(graph, node_type(graph, node));
}

char *name_in_path(const Graph *graph, Node node) {
    if (node < graph->root_count) return name_of_node(graph, node);
    return text_as_utf8(graph_name(graph, node_type(graph, node)->path_name));
}

static char *name_of_word(const Graph *graph, Step step) {
    uint64_t offset = step.edge->value * sizeof(uint64_t);
    NodeKind kind = node_kind(graph, step.from);
    if (kind == NODE_GLOBALS && step.edge->value < LARGEST_EDGE_VALUE)
        return text_as_utf8(
            symbols_data_text(snapshot_symbols(graph), graph->addresses[step.from] + offset));
    if (kind == NODE_BLOCK) return text_format("capture");
    if (kind == NODE_VARIABLE) return text_format("value");
    if (step.edge->value == LARGEST_EDGE_VALUE) return text_format("word");
    return text_format("+%" PRIu64, offset);
}

char *name_of_edge(const Graph *graph, Step step) {
    unsigned value = step.edge->value;
    switch ((Label)step.edge->label) {
    case LABEL_WORD: return name_of_word(graph, step);
    case LABEL_IVAR: return text_as_utf8(graph_name(graph, value));
    case LABEL_ELEMENT: return text_format("[%u]", value);
    case LABEL_KEY: return text_format("[key %u]", value);
    case LABEL_VALUE: return text_format("[value %u]", value);
    case LABEL_NAMED_VALUE: return made_valid(text_format("[\"%s\"]", graph_name(graph, value)));
    case LABEL_ASSOCIATION: return text_format("association");
    case LABEL_STORAGE: break;
    }
    return text_format("storage");
}

char *name_of_step(const Graph *graph, Step step) {
    bool is_global = node_kind(graph, step.from) == NODE_GLOBALS;
    // Where in a stack the word is tells nobody anything.
    if (step.from < graph->root_count && !is_global) return name_in_path(graph, step.from);
    char *holder = is_global ? text_format("global") : name_in_path(graph, step.from);
    char *edge = name_of_edge(graph, step);
    const char *joint = step.edge->label == LABEL_IVAR && step.from >= graph->root_count ? "."
                        : strchr("[+", *edge)                                            ? ""
                                                                                         : " ";
    char *name = text_format("%s%s%s", holder, joint, edge);
    free(holder);
    free(edge);
    return name;
}

const char *name_of_strength(Strength strength) {
    static const char *const NAMES[] = {[STRENGTH_STRONG] = "strong",
                                        [STRENGTH_UNKNOWN] = "unknown",
                                        [STRENGTH_UNRETAINED] = "unretained",
                                        [STRENGTH_WEAK] = "weak"};
    return NAMES[strength];
}
