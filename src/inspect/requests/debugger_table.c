// What tools/gdb knows of the runtime's memory. It needs no debug information, and no code to run,
// so it also serves a core file.
#include "collector/records.h"
#include "inspect/requests/debugger_call.h"
#include "objects/blocks.h"
#include "objects/collected.h"
#include "objects/instances.h"
#include "objects/weak_cell.h"
#include "os/cpu.h"
#include "runtime/selector.h"

// For a field, its offset and size. For a variable, its address and size. Or else a constant.
typedef struct {
    const char *name;
    uintptr_t value, size;
} Fact;

// NOLINTBEGIN(bugprone-sizeof-expression): many of the fields are pointers.
#define FIELD(type, field) {#type "." #field, offsetof(type, field), sizeof(((type *)0)->field)}
#define FLEXIBLE_FIELD(type, field) {#type "." #field, offsetof(type, field), 0}
#define VARIABLE(name) {#name, (uintptr_t)&(name), sizeof(name)}
#define SIZE(type) {#type, 0, sizeof(type)}
#define CONSTANT(name) {#name, name, 0}

typedef struct objc_class ClassRecord;
typedef struct objc_ivar IvarRecord;
typedef struct objc_selector SelectorRecord;
typedef struct Block_descriptor BlockDescriptor;

OBJC_PUBLIC const Fact autumn_debugger_table[] = {
    // Classes.
    FIELD(ClassRecord, isa),
    FIELD(ClassRecord, superclass),
    FIELD(ClassRecord, name),
    FIELD(ClassRecord, flags),
    FIELD(ClassRecord, instance_size),
    FIELD(ClassRecord, ivars),
    FIELD(ClassRecord, sole_instance),
    CONSTANT(CLASS_META),
    CONSTANT(CLASS_LINKED),
    CONSTANT(CLASS_HIDDEN),
    CONSTANT(CLASS_BLOCK),
    CONSTANT(CLASS_UNCOUNTED),
    CONSTANT(CLASS_OWN_COUNTS),
    CONSTANT(CLASS_ZOMBIE),
    VARIABLE(dispatch_tagged_classes),
    CONSTANT(OBJC_SMALL_OBJECT_MASK),
    FIELD(IvarList, count),
    FIELD(IvarList, entry_size),
    FLEXIBLE_FIELD(IvarList, entries),
    FIELD(IvarRecord, name),
    FIELD(IvarRecord, type),
    FIELD(IvarRecord, offset),
    FIELD(IvarRecord, size),
    // The ownership is in the lowest bits of what follows the size.
    {"IvarRecord.ownership", offsetof(IvarRecord, size) + sizeof(uint32_t), 1},
    {"OWNERSHIP_MASK", OWNS_STRONG | OWNS_WEAK | OWNS_UNRETAINED, 0},
    CONSTANT(OWNS_WEAK),

    // Selectors, literals and blocks.
    FIELD(SelectorRecord, key),
    CONSTANT(KEY_IS_REGISTERED),
    CONSTANT(KEY_NUMBER_SHIFT),
    VARIABLE(variant_batches),
    CONSTANT(VARIANTS_IN_BATCH),
    SIZE(Variant),
    FIELD(Variant, name),
    FIELD(ConstantString, flags),
    FIELD(ConstantString, length),
    FIELD(ConstantString, data),
    SIZE(Block),
    FIELD(Block, invoke),
    FIELD(Block, descriptor),
    FIELD(BlockDescriptor, size),
    VARIABLE(variable_class),
    FIELD(Variable, flags),
    FIELD(Variable, size),
    FIELD(Variable, move),
    SIZE(Variable),
    CONSTANT(BLOCK_HAS_HELPERS),

    // The counted heap.
    VARIABLE(address_map),
    CONSTANT(MAP_LEAF_SHIFT),
    CONSTANT(UNIT_SIZE),
    CONSTANT(HEAP_GRANULE),
    CONSTANT(HEAP_HEADER),
    FIELD(Span, first_block),
    FIELD(Span, stride),
    FIELD(Span, capacity),
    FIELD(Span, size_class),
    FIELD(Span, free_bits),
    VARIABLE(all_thread_caches),
    FIELD(ThreadCache, bins),
    FIELD(ThreadCache, next),
    SIZE(Bin),
    FIELD(Bin, base),
    FIELD(Bin, top),
    FIELD(Header, local),
    FIELD(Header, shared),
    CONSTANT(LOCAL_COUNT_MASK),
    CONSTANT(SHARED_DEALLOCATING),
    CONSTANT(SHARED_FREED),
    CONSTANT(SHARED_SPILLED),
    CONSTANT(SHARED_ONE),
    CONSTANT(SLOT_HOLDS_CELL),
    FIELD(WeakCell, object),

    // The collected heap.
    VARIABLE(collected_image),
    VARIABLE(window),
    FIELD(WindowExtent, start),
    FIELD(WindowExtent, size),
    CONSTANT(WINDOW_START),
    CONSTANT(STATE_TABLE),
    CONSTANT(STATE_YOUNG),
    CONSTANT(STATE_OLD),
    CONSTANT(STATE_DYING),
    CONSTANT(UNIT_TABLE),
    SIZE(Unit),
    FIELD(Unit, first_block),
    FIELD(Unit, extent),
    FIELD(Unit, stride),
    FIELD(Unit, kind),
    FIELD(Unit, size_class),
    FIELD(Unit, owner),
    FIELD(Unit, records),
    CONSTANT(KIND_OBJECT),
    CONSTANT(SIZE_CLASS_COUNT),
    FIELD(Mutator, runs),
    FIELD(Mutator, searches),
    SIZE(Run),
    FIELD(Run, free),
    FIELD(Run, first),
    SIZE(RunSearch),
    FIELD(RunSearch, unit),
    FIELD(RunSearch, left),
    VARIABLE(record_chunks),
    CONSTANT(CHUNK_RECORDS),
    CONSTANT(WEAK_NUMBER_SHIFT),
    CONSTANT(WEAK_GENERATION_SHIFT),
    SIZE(Record),
    FIELD(Record, block),
    FIELD(Record, generation),
    FIELD(Record, external_count),

    // Snapshots.
    {"cpu_serve_debugger", (uintptr_t)cpu_serve_debugger, 0},
    VARIABLE(debugger_request),
    FIELD(DebuggerRequest, threads),
    FIELD(DebuggerRequest, snapshot),
    FIELD(DebuggerRequest, cause),
    SIZE(StoppedThread),
    FIELD(StoppedThread, id),
    FIELD(StoppedThread, stack_pointer),
    FIELD(StoppedThread, registers),
    {NULL, 0, 0},
};
// NOLINTEND(bugprone-sizeof-expression)
