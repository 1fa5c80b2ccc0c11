#include "autumn/leaks/report.h"

#include "autumn/printing.h"
#include "common/text.h"

#include <inttypes.h>

enum { SHARES_SHOWN = 5 };

static char *size_of(Tally tally) {
    return text_format("%s, %s", AMOUNT(tally.objects, "object"), AMOUNT(tally.bytes, "byte"));
}

static void print_shares(FILE *stream, const Group *group) {
    if (group->shares.count == 1) return;
    say(stream, "    made of");
    Tally rest = {0};
    for (size_t i = 0; i < group->shares.count; i++) {
        const Share *share = group->shares.records[i];
        if (i < SHARES_SHOWN || group->shares.count == SHARES_SHOWN + 1) {
            say(stream, "        %s × %s: %s", NUMBER(share->tally.objects), share->class->name,
                AMOUNT(share->tally.bytes, "byte"));
        } else {
            tally_merge(&rest, share->tally);
        }
    }
    if (rest.objects)
        say(stream, "        %s of other classes: %s", NUMBER(rest.objects),
            AMOUNT(rest.bytes, "byte"));
}

static void print_group(FILE *stream, Findings *findings, const Group *group) {
    const Graph *graph = findings->graph;
    const char *class = class_of(&findings->classes, group->example)->name;
    fputc('\n', stream);
    if (group->is_cycle) {
        say(stream, "%s: %s",
            AMOUNT(group->instances, group->is_certain ? "cycle" : "likely cycle"),
            size_of(group->total));
        say(stream, "    %s", path_text(&group->path));
    } else {
        say(stream, "%s × %s %s: %s", NUMBER(group->instances), class,
            graph_is_collected(graph) ? "with an external count" : "without a cycle",
            size_of(group->total));
    }
    say(stream, "    %s%s %#" PRIx64 "%s", group->instances > 1 ? "such as " : "", class,
        graph->addresses[group->example], group->site->frame_count ? ", allocated in" : "");
    for (uint32_t i = 0; i < group->site->frame_count; i++)
        say(stream, "        %s", symbols_code_text(group->site->frames[i]));
    print_shares(stream, group);
}

static void print_groups(FILE *stream, Findings *findings, uint32_t limit) {
    Tally rest = {0};
    for (size_t i = 0; i < findings->groups.count; i++) {
        const Group *group = findings->groups.records[i];
        if (i < limit) {
            print_group(stream, findings, group);
        } else {
            tally_merge(&rest, group->total);
        }
    }
    fputc('\n', stream);
    if (rest.objects)
        say(stream, "Not shown: %s with %s. --limit 0 shows all.",
            AMOUNT(findings->groups.count - limit, "group"), size_of(rest));
    if (!findings->graph->birthplaces && findings->sites.depth)
        say(stream, "Allocations were not recorded. Take the snapshot with --backtraces.");
}

void report_print(FILE *stream, Findings *findings, uint32_t limit) {
    const Graph *graph = findings->graph;
    const char *program = graph_name(graph, graph->header->program);
    bool has_leaks = findings->groups.count;
    if (has_leaks) {
        say(stream, "autumn: %s (process %u) leaked %s", program, graph->header->process,
            size_of(findings->leaked));
        print_groups(stream, findings, limit);
    } else {
        say(stream, "autumn: %s (process %u) has no leaks among %s", program,
            graph->header->process, AMOUNT(findings->live_objects, "live object"));
    }
    const Suppressed *suppressed = &findings->suppressed;
    if (suppressed->leaks.objects) say(stream, "Suppressed: %s.", size_of(suppressed->leaks));
    if (has_leaks || suppressed->leaks.objects)
        say(stream,
            "References not followed: %s weak, %s unretained, %s unknown, %s suppressed. "
            "Those that point to leaks: %s.",
            NUMBER(findings->not_followed[STRENGTH_WEAK]),
            NUMBER(findings->not_followed[STRENGTH_UNRETAINED]),
            NUMBER(findings->not_followed[STRENGTH_UNKNOWN]), NUMBER(suppressed->references),
            NUMBER(findings->not_followed_to_leaks));
    print_limits_of_snapshot(stream, graph);
}

static json_t *json_of_group(Findings *findings, const Group *group) {
    json_t *shares = json_made("[]");
    for (size_t i = 0; i < group->shares.count; i++) {
        const Share *share = group->shares.records[i];
        json_t *item = json_made("{ss}", "class", share->class->name);
        json_object_update_new(item, json_of_tally(share->tally));
        json_array_append_new(shares, item);
    }
    json_t *value = json_made("{sI}", "instances", (json_int_t)group->instances);
    json_object_update_new(value, json_of_tally(group->total));
    if (group->is_cycle)
        json_object_update_new(value, json_made("{sb so}", "certain", group->is_certain, "path",
                                                json_of_path(&group->path)));
    json_object_update_new(
        value, json_made("{so so so}", "example", json_of_node(findings->graph, group->example),
                         "allocated", json_of_site(group->site), "classes", shares));
    return value;
}

json_t *json_of_findings(Findings *findings) {
    json_t *cycles = json_made("[]"), *others = json_made("[]");
    for (size_t i = 0; i < findings->groups.count; i++) {
        const Group *group = findings->groups.records[i];
        json_array_append_new(group->is_cycle ? cycles : others, json_of_group(findings, group));
    }
    json_t *not_followed =
        json_made("{sI sI}", "suppressed", (json_int_t)findings->suppressed.references, "to_leaks",
                  (json_int_t)findings->not_followed_to_leaks);
    for (Strength each = STRENGTH_UNKNOWN; each <= STRENGTH_WEAK; each++)
        json_object_set_new(not_followed, name_of_strength(each),
                            json_made("I", (json_int_t)findings->not_followed[each]));
    json_t *value = json_of_process(findings->graph);
    json_object_update_new(
        value, json_made("{sI so so so so so}", "live_objects", (json_int_t)findings->live_objects,
                         "leaked", json_of_tally(findings->leaked), "suppressed",
                         json_of_tally(findings->suppressed.leaks), "not_followed", not_followed,
                         "cycles", cycles, "others", others));
    return value;
}
