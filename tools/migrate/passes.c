#include "migrate/passes.h"

#include "common/text.h"
#include "migrate/rules/rules.h"
#include "migrate/text/edits.h"
#include "migrate/text/reports.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Without ARC a converted file would still compile, and would free live objects. These lines stop
// that, and tell a later run that the file is done.
static const char GUARD_IF[] = "#if !__has_feature(objc_arc)";
static const char GUARD_ERROR[] = "#error \"Compile this file with -fobjc-arc\"";

typedef struct {
    Units *units;
    const char *title;
    void (*work)(Unit *, CXIndex);
    size_t started, finished;
} Pass;

// Guards all that is shared: sources, slots and the pass. Only clang's parsing runs outside it.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST(struct CXUnsavedFile) results;

static CXTranslationUnit parse(const Unit *unit, CXIndex index, const Arguments *command,
                               unsigned options) {
    CXTranslationUnit parsed = NULL;
    pthread_mutex_unlock(&lock);
    enum CXErrorCode error =
        clang_parseTranslationUnit2FullArgv(index, NULL, command->items, (int)command->count,
                                            results.items, results.count, options, &parsed);
    pthread_mutex_lock(&lock);
    if (error)
        fail("clang cannot read '%s' with these flags; try them with autumn-cc",
             unit->source->shown);
    return parsed;
}

static Place place_of_error(const Unit *unit, CXDiagnostic error) {
    CXFile file;
    unsigned offset;
    clang_getFileLocation(clang_getDiagnosticLocation(error), &file, NULL, NULL, &offset);
    Source *source = source_of_file(file);
    if (!source) return (Place){unit->source, {0, 0}};
    if (source->result) offset = edits_original_offset(source, offset);
    return (Place){source, {offset, offset}};
}

// Reports them too, unless `remedy` is NULL.
static bool has_errors(const Unit *unit, CXTranslationUnit parsed, const char *remedy) {
    bool found = false;
    for (unsigned index = 0, count = clang_getNumDiagnostics(parsed); index < count; index++) {
        CXDiagnostic each = clang_getDiagnostic(parsed, index);
        if (clang_getDiagnosticSeverity(each) < CXDiagnostic_Error) continue;
        found = true;
        if (remedy)
            report(place_of_error(unit, each), string_of(clang_getDiagnosticSpelling(each)),
                   remedy);
    }
    return found;
}

static bool is_arc_already(const Unit *unit, CXIndex index) {
    if (strstr(unit->source->text, GUARD_ERROR)) return true;
    if (!unit->claims_arc) return false;
    CXTranslationUnit parsed = parse(unit, index, &unit->after, 0);
    bool compiles = !has_errors(unit, parsed, NULL);
    clang_disposeTranslationUnit(parsed);
    return compiles;
}

static void add_guard(Source *source) {
    const char *newline = source->newline;
    edit_insert(source, token_at(source, 0).begin,
                text_format("%s%s%s%s#endif%s%s", GUARD_IF, newline, GUARD_ERROR, newline, newline,
                            newline));
}

static void read_unit(Unit *unit, CXIndex index) {
    if (unit->direction != TO_COLLECTOR && is_arc_already(unit, index)) return;
    CXTranslationUnit parsed =
        parse(unit, index, &unit->before, CXTranslationUnit_DetailedPreprocessingRecord);
    unit->is_broken = has_errors(unit, parsed, "the file does not compile, and is left as it is");
    unit->is_converted = !unit->is_broken && token_at(unit->source, 0).begin < unit->source->size;
    if (unit->is_converted && unit->direction != TO_COLLECTOR) add_guard(unit->source);
    if (unit->is_converted) rules_apply(unit, parsed);
    pthread_mutex_unlock(&lock);
    clang_disposeTranslationUnit(parsed);
    pthread_mutex_lock(&lock);
}

static void verify_unit(Unit *unit, CXIndex index) {
    // What is reported stays in the file, and clang would only say so again.
    bool is_pointless =
        unit->direction == TO_COLLECTOR ? !results.count : unit->source->report_count;
    if (!unit->is_converted || is_pointless) return;
    CXTranslationUnit parsed = parse(unit, index, &unit->after, 0);
    unit->is_broken =
        has_errors(unit, parsed, "the result would not compile, so change this by hand");
    clang_disposeTranslationUnit(parsed);
}

static void *work(void *argument) {
    Pass *pass = argument;
    pthread_mutex_lock(&lock);
    CXIndex index = clang_createIndex(0, 0);
    while (pass->started < pass->units->count) {
        pass->work(&pass->units->items[pass->started++], index);
        pass->finished++;
        if (!isatty(STDERR_FILENO)) continue;
        int width = fprintf(stderr, "\rautumn: %s %zu of %zu", pass->title, pass->finished,
                            pass->units->count);
        if (pass->finished == pass->units->count) fprintf(stderr, "\r%*s\r", width, "");
    }
    pthread_mutex_unlock(&lock);
    return NULL;
}

static void run(Pass pass) {
    cpu_set_t cores;
    size_t wanted = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    LIST(pthread_t) helpers = {0};
    for (pthread_t helper; helpers.count + 1 < wanted && helpers.count + 1 < pass.units->count &&
                           pthread_create(&helper, NULL, work, &pass) == 0;)
        APPEND(helpers, helper);
    work(&pass);
    FOR_EACH_ITEM(helper, helpers) pthread_join(*helper, NULL);
}

void pass_read(Units *units) { run((Pass){units, "reading", read_unit, 0, 0}); }

void pass_verify(Units *units) {
    FOR_EACH_ITEM(each, sources.records) {
        const Source *source = *each;
        if (source->result)
            APPEND(results,
                   (struct CXUnsavedFile){source->path, source->result, strlen(source->result)});
    }
    run((Pass){units, "checking", verify_unit, 0, 0});
}
