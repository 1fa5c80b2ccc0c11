#include "autumn/leaks/suppressions.h"

#include "autumn/analysis/cycles.h"
#include "autumn/progress.h"
#include "autumn/snapshot.h"
#include "common/fail.h"
#include "common/text.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define BLANKS " \t"

static const char *const KINDS[RULE_KINDS] = {[RULE_CLASS] = "class",
                                              [RULE_IVAR] = "ivar",
                                              [RULE_FUNCTION] = "function",
                                              [RULE_FILE] = "file",
                                              [RULE_IMAGE] = "image"};

// An accent may be typed as one character or two, and a space as a non-breaking one.
static char *normalized(const char *bytes) {
    char *valid = text_as_utf8(bytes), *text = (char *)utf8proc_NFKC((const uint8_t *)valid);
    free(valid);
    return allocated(text);
}

// Only * is special, since the names of methods have brackets.
static char *pattern_of(const char *text) {
    char *pattern = allocated(calloc(2, strlen(text) + 1));
    for (char *next = pattern; *text; *next++ = *text++)
        if (strchr("[?\\", *text)) *next++ = '\\';
    return pattern;
}

static void read_line(Suppressions *suppressions, char *line, const char *path, unsigned number) {
    line += strspn(line, BLANKS);
    for (char *end = line;; end++) {
        if (*end && (*end != '#' || (end > line && !strchr(BLANKS, end[-1])))) continue;
        while (end > line && strchr(BLANKS, end[-1])) end--;
        *end = '\0';
        break;
    }
    if (!*line) return;
    size_t length = strcspn(line, BLANKS ":");
    const char *pattern = line + length + strspn(line + length, BLANKS ":");
    RuleKind kind = 0;
    while (kind < RULE_KINDS &&
           (strlen(KINDS[kind]) != length || strncasecmp(line, KINDS[kind], length) != 0))
        kind++;
    if (kind == RULE_KINDS || !*pattern)
        fail("%s:%u: '%s' is no rule; write class, ivar, function, file or image, and a pattern",
             path, number, text_for_terminal(line));
    suppressions->rules = with_room_after(suppressions->rules, suppressions->count, sizeof(Rule));
    suppressions->rules[suppressions->count++] =
        (Rule){kind, pattern_of(pattern), line, path, number, 0};
}

void suppressions_read(Suppressions *suppressions, const char *path) {
    const char *bytes = text_read_file(path);
    if (!bytes)
        fail("cannot read '%s': %s", path,
             errno == EILSEQ ? "it is not text in UTF-8" : strerror(errno));
    const char *after_mark = text_after(bytes, "\uFEFF");
    char *line = normalized(after_mark ? after_mark : bytes);
    for (unsigned number = 1; *line; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (text_after(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        read_line(suppressions, line, path, number);
        line = next;
    }
}

// Which rule, if any, applies to all things of one sort.
typedef struct {
    bool is_known;
    Rule *rule;
} Verdict;

typedef struct {
    Suppressions *suppressions;
    Classes *classes;
    const Graph *graph;
    bool needs_frames;
    Verdict *by_type, *by_frame;
    uint32_t *waiting_frames;
    Catalog by_ivar;
} Matcher;

static Rule *rule_for(const Matcher *matcher, RuleKind kind, const char *bytes) {
    if (!bytes) return NULL;
    char *text = normalized(bytes);
    Rule *found = NULL;
    for (size_t i = 0; i < matcher->suppressions->count && !found; i++) {
        Rule *rule = &matcher->suppressions->rules[i];
        if (rule->kind == kind && fnmatch(rule->pattern, text, 0) == 0) found = rule;
    }
    free(text);
    return found;
}

static Rule *rule_for_path(const Matcher *matcher, RuleKind kind, const char *path) {
    Rule *rule = rule_for(matcher, kind, path);
    return rule || !path ? rule : rule_for(matcher, kind, basename(path));
}

static Rule *rule_for_call(const Matcher *matcher, uint64_t return_address) {
    Rule *rule = NULL;
    for (const CodePlace *place = symbols_call(snapshot_symbols(matcher->graph), return_address);
         place && !rule; place = place->inlined_at) {
        rule = rule_for(matcher, RULE_FUNCTION, place->function);
        if (!rule) rule = rule_for_path(matcher, RULE_FILE, place->file);
        if (!rule) rule = rule_for_path(matcher, RULE_IMAGE, place->image);
    }
    return rule;
}

// A frame has its caller's verdict, or else its own.
static Rule *rule_for_birthplace(Matcher *matcher, Node node) {
    const Graph *graph = matcher->graph;
    if (!matcher->needs_frames || !graph->birthplaces) return NULL;
    uint32_t frame = graph->birthplaces[node], count = 0;
    for (; frame && !matcher->by_frame[frame].is_known; frame = graph->frames[frame].caller)
        matcher->waiting_frames[count++] = frame;
    Rule *rule = matcher->by_frame[frame].rule;
    while (count) {
        frame = matcher->waiting_frames[--count];
        if (!rule) rule = rule_for_call(matcher, graph->frames[frame].return_address);
        matcher->by_frame[frame] = (Verdict){true, rule};
    }
    return rule;
}

static Rule *rule_for_object(Matcher *matcher, Node node) {
    Verdict *verdict = &matcher->by_type[matcher->graph->node_types[node]];
    if (!verdict->is_known)
        *verdict =
            (Verdict){true, rule_for(matcher, RULE_CLASS, class_of(matcher->classes, node)->name)};
    return verdict->rule ? verdict->rule : rule_for_birthplace(matcher, node);
}

static Rule *rule_for_ivar(Matcher *matcher, Step step) {
    StepShape shape = shape_of_step(matcher->graph, step);
    bool is_new;
    Verdict *verdict =
        catalog_record(&matcher->by_ivar, &shape, sizeof shape, sizeof *verdict, &is_new);
    if (is_new) verdict->rule = rule_for(matcher, RULE_IVAR, name_of_step(matcher->graph, step));
    return verdict->rule;
}

// Returns how many references were matched.
static uint64_t mark_matches(Matcher *matcher, Node node, const uint64_t *reached, uint64_t *kept) {
    Rule *rule = rule_for_object(matcher, node);
    if (rule) {
        rule->matches++;
        bit_set(kept, node);
    }
    uint64_t references = 0;
    FOR_EACH_EDGE(edge, matcher->graph, node) {
        if (edge->label != LABEL_IVAR || bit_is_set(reached, edge->target) ||
            !edge_owns(matcher->graph, edge) ||
            !(rule = rule_for_ivar(matcher, (Step){node, edge})))
            continue;
        rule->matches++;
        references++;
        bit_set(kept, edge->target);
    }
    return references;
}

Suppressed suppressions_apply(Suppressions *suppressions, Classes *classes, uint64_t *reached) {
    Suppressed suppressed = {0};
    if (!suppressions->count) return suppressed;
    const Graph *graph = classes->graph;
    Matcher matcher = {.suppressions = suppressions,
                       .classes = classes,
                       .graph = graph,
                       .by_type = graph_array(graph->type_count, sizeof(Verdict)),
                       .by_frame = graph_array(graph->frame_count, sizeof(Verdict)),
                       .waiting_frames = graph_array(graph->frame_count, sizeof(uint32_t))};
    for (size_t i = 0; i < suppressions->count; i++)
        matcher.needs_frames |= suppressions->rules[i].kind >= RULE_FUNCTION;

    progress_begin("applying the suppressions", graph->node_count);
    uint64_t *kept = graph_bits(graph->node_count);
    for (Node node = 0; node < graph->node_count; node++) {
        progress_reach(node);
        if (!bit_is_set(reached, node) && node_is_object(graph, node))
            suppressed.references += mark_matches(&matcher, node, reached, kept);
    }
    graph_spread(graph, kept, edge_owns);
    for (Node node = 0; node < graph->node_count; node++) {
        if (bit_is_set(reached, node) || !bit_is_set(kept, node)) continue;
        bit_set(reached, node);
        if (!node_is_dead(graph, node)) tally_add(&suppressed.leaks, graph, node);
    }
    return suppressed;
}
