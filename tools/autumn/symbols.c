#include "autumn/symbols.h"

#include "autumn/catalog.h"
#include "autumn/demangle.h"
#include "common/fail.h"
#include "common/text.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Part of a compilation unit's code. libdw finds units by .debug_aranges, which clang leaves out.
typedef struct {
    uint64_t start, end;
    Dwarf_Die *unit;
} UnitRange;

// An image's file, at the addresses that it was linked for.
typedef struct {
    bool was_opened, has_ranges;
    Dwfl_Module *module; // NULL if the file is of no use.
    Dwarf_Addr debug_bias;
    UnitRange *ranges;
    size_t range_count;
} ImageFile;

struct Symbols {
    const Image *images;
    size_t count;
    const char *names;
    ImageFile *files;
    void *answers; // A search tree.
};

typedef struct {
    uint64_t address;
    const CodePlace *place;
} Answer;

Symbols *symbols_open(const Image *images, size_t count, const char *names) {
    Symbols *symbols = allocated(malloc(sizeof *symbols));
    *symbols = (Symbols){images, count, names, allocated(calloc(count + 1, sizeof(ImageFile))), 0};
    return symbols;
}

const Image *symbols_image(const Symbols *symbols, uint64_t address) {
    for (const Image *image = symbols->images; image < symbols->images + symbols->count; image++)
        if (address >= image->start && address < image->end) return image;
    return NULL;
}

static bool has_build_id(Dwfl_Module *module, const char *wanted) {
    const unsigned char *bytes;
    GElf_Addr place;
    int length = dwfl_module_build_id(module, &bytes, &place);
    if (strlen(wanted) != 2 * (size_t)(length > 0 ? length : 0)) return false;
    for (int i = 0; i < length; i++) {
        char digits[3];
        snprintf(digits, sizeof digits, "%02x", bytes[i]);
        if (strncasecmp(digits, wanted + 2 * i, 2) != 0) return false;
    }
    return true;
}

static Dwfl_Module *open_module(const char *path, const char *build_id) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo};
    unsetenv("DEBUGINFOD_URLS"); // Or libdw would ask servers for what it cannot find.
    // The path comes from a snapshot, and may now name a pipe.
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return NULL;
    struct stat facts;
    Dwfl *session = allocated(dwfl_begin(&callbacks));
    Dwfl_Module *module = fstat(file, &facts) == 0 && S_ISREG(facts.st_mode)
                              ? dwfl_report_elf(session, path, path, file, 0, true)
                              : NULL;
    if (!module) close(file);
    dwfl_report_end(session, NULL, NULL);
    if (module && has_build_id(module, build_id)) return module;
    dwfl_end(session);
    return NULL;
}

static ImageFile *file_of(Symbols *symbols, const Image *image) {
    ImageFile *file = &symbols->files[image - symbols->images];
    if (!file->was_opened)
        file->module = open_module(symbols->names + image->path, symbols->names + image->build_id);
    file->was_opened = true;
    return file;
}

static void find_ranges(ImageFile *file) {
    file->has_ranges = true;
    for (Dwarf_Die *unit = NULL;
         (unit = dwfl_module_nextcu(file->module, unit, &file->debug_bias));) {
        Dwarf_Addr base, start, end;
        for (ptrdiff_t next = 0; (next = dwarf_ranges(unit, next, &base, &start, &end)) > 0;) {
            if (!start) continue; // The linker dropped this code.
            file->ranges = with_room_after(file->ranges, file->range_count, sizeof(UnitRange));
            file->ranges[file->range_count++] = (UnitRange){start, end, unit};
        }
    }
}

static Dwarf_Die *unit_around(const ImageFile *file, uint64_t address) {
    for (size_t i = 0; i < file->range_count; i++)
        if (address >= file->ranges[i].start && address < file->ranges[i].end)
            return file->ranges[i].unit;
    return NULL;
}

// The child of `scope`, which may be in a namespace, whose code holds the address.
static bool find_inner_scope(Dwarf_Die scope, uint64_t address, Dwarf_Die *inner) {
    Dwarf_Die child;
    for (int status = dwarf_child(&scope, &child); status == 0;
         status = dwarf_siblingof(&child, &child)) {
        if (dwarf_haspc(&child, address) > 0) return *inner = child, true;
        if (dwarf_tag(&child) == DW_TAG_namespace && find_inner_scope(child, address, inner))
            return true;
    }
    return false;
}

static const char *text_attribute(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
}

static Dwarf_Word number_attribute(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), &number) == 0 ? number : 0;
}

// Only for C++ does the symbol say more than the plain name.
static const char *function_name(Dwarf_Die *function) {
    const char *symbol = text_attribute(function, DW_AT_linkage_name);
    const char *name = text_attribute(function, DW_AT_name);
    return symbol && (!name || text_after(symbol, "_Z")) ? demangle(symbol) : name;
}

static CodePlace *copy_place(CodePlace place) {
    return memcpy(allocated(malloc(sizeof place)), &place, sizeof place);
}

// `place` is about to become the inlined function's. This gives the place of its call.
static const CodePlace *call_of(CodePlace place, Dwarf_Die *unit, Dwarf_Die *inlined) {
    Dwarf_Files *files;
    if (dwarf_getsrcfiles(unit, &files, NULL) == 0)
        place.file = dwarf_filesrc(files, number_attribute(inlined, DW_AT_call_file), NULL, NULL);
    place.line = (int)number_attribute(inlined, DW_AT_call_line);
    return copy_place(place);
}

static void add_source(CodePlace *place, ImageFile *file) {
    if (!file->has_ranges) find_ranges(file);
    uint64_t address = place->offset - file->debug_bias;
    Dwarf_Die *unit = unit_around(file, address);
    if (!unit) return;
    for (Dwarf_Die scope = *unit; find_inner_scope(scope, address, &scope);) {
        int tag = dwarf_tag(&scope);
        if (tag == DW_TAG_inlined_subroutine) place->inlined_at = call_of(*place, unit, &scope);
        if (tag == DW_TAG_inlined_subroutine || tag == DW_TAG_subprogram)
            place->function = function_name(&scope);
    }
    Dwarf_Line *line = dwarf_getsrc_die(unit, address);
    if (line && dwarf_lineno(line, &place->line) == 0)
        place->file = dwarf_linesrc(line, NULL, NULL);
}

// libdw also offers the nearest symbol that has no size, however far away it is.
static DataPlace symbol_around(const ImageFile *file, uint64_t address) {
    GElf_Sym symbol;
    GElf_Off offset;
    const char *name = dwfl_module_addrinfo(file->module, address, &offset, &symbol, 0, 0, 0);
    if (!name || !*name || offset >= symbol.st_size) return (DataPlace){0};
    return (DataPlace){demangle(name), offset, symbol.st_size};
}

static CodePlace look_up(Symbols *symbols, uint64_t address) {
    const Image *image = symbols_image(symbols, address);
    if (!image) return (CodePlace){.offset = address};
    CodePlace place = {.image = symbols->names + image->path, .offset = address - image->bias};
    ImageFile *file = file_of(symbols, image);
    if (!file->module) return place;
    add_source(&place, file);
    if (!place.function) place.function = symbol_around(file, place.offset).name;
    return place;
}

static int compare_answers(const void *first, const void *second) {
    return ASCENDING(((const Answer *)first)->address, ((const Answer *)second)->address);
}

const CodePlace *symbols_code(Symbols *symbols, uint64_t address) {
    Answer **known = tfind(&(Answer){address, NULL}, &symbols->answers, compare_answers);
    if (known) return (*known)->place;
    Answer *answer = allocated(malloc(sizeof *answer));
    *answer = (Answer){address, copy_place(look_up(symbols, address))};
    allocated(tsearch(answer, &symbols->answers, compare_answers));
    return answer->place;
}

const CodePlace *symbols_call(Symbols *symbols, uint64_t return_address) {
    return symbols_code(symbols, return_address - 1);
}

static const char *offset_text(const char *image, uint64_t offset) {
    return text_format("%s%s0x%" PRIx64, image ? basename(image) : "", image ? "+" : "", offset);
}

// Line zero is code that the compiler merged or made up.
const char *symbols_code_text(const CodePlace *place) {
    const char *where = !place->file  ? offset_text(place->image, place->offset)
                        : place->line ? text_format("%s:%d", basename(place->file), place->line)
                                      : basename(place->file);
    return place->function ? text_format("%s (%s)", place->function, where) : where;
}

DataPlace symbols_data(Symbols *symbols, uint64_t address) {
    const Image *image = symbols_image(symbols, address);
    const ImageFile *file = image ? file_of(symbols, image) : NULL;
    return file && file->module ? symbol_around(file, address - image->bias) : (DataPlace){0};
}

const char *symbols_data_text(Symbols *symbols, uint64_t address) {
    DataPlace place = symbols_data(symbols, address);
    if (place.name)
        return place.offset ? text_format("%s+%" PRIu64, place.name, place.offset) : place.name;
    const Image *image = symbols_image(symbols, address);
    return image ? offset_text(symbols->names + image->path, address - image->bias)
                 : offset_text(NULL, address);
}
