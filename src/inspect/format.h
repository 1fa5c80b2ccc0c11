// A snapshot file: a header, and then sections that are arrays. All is little-endian and aligned,
// so a reader maps the file and uses it in place. Users keep snapshots: a change to anything here
// needs a new version, and the older ones must still open.
#pragma once

#include <stdint.h>

#define SNAPSHOT_MAGIC "AUTUMNHP"
enum { SNAPSHOT_VERSION = 1 };

typedef uint32_t Node; // Roots come first.
typedef uint32_t Name; // The offset of a NUL-terminated text, whose bytes need not be UTF-8.
#define NO_NODE UINT32_MAX

typedef enum {
    SECTION_TYPES,       // Type
    SECTION_ADDRESSES,   // uint64_t for each node
    SECTION_NODE_TYPES,  // uint32_t for each node
    SECTION_SIZES,       // uint32_t for each node: the memory that it takes, in SIZE_UNITs
    SECTION_COUNTS,      // uint32_t for each node: its retain count, or else its external count
    SECTION_FIRST_EDGES, // uint32_t for each node, and one more
    SECTION_BIRTHPLACES, // uint32_t for each node, or empty: the innermost Frame of its allocation
    SECTION_EDGES,       // Edge
    SECTION_IMAGES,      // Image
    SECTION_FRAMES,      // Frame, or empty
    SECTION_CONTENTS,    // Content, in the order of the nodes
    SECTION_NAMES,       // Starts with the empty text
    SECTION_COUNT
} Section;

enum { SIZE_UNIT = 16 };
// The class counts for itself. A count of zero is that of a dying object, or of no object.
#define COUNT_UNKNOWN UINT32_MAX

enum {
    SNAPSHOT_IS_COLLECTED = 1 << 0,
    SNAPSHOT_IS_AT_EXIT = 1 << 1,
    SNAPSHOT_HAS_STRINGS = 1 << 2,
    SNAPSHOT_LACKS_REGISTERS = 1 << 3, // Other threads could not be stopped.
    SNAPSHOT_LACKS_MALLOC = 1 << 4,    // The allocator is unknown, so all its memory is a root.
};

typedef struct {
    char magic[8];
    uint32_t version, flags;
    uint64_t time; // Nanoseconds since 1970.
    uint32_t process;
    Name program;
    struct {
        uint64_t offset, size;
    } sections[SECTION_COUNT];
} SnapshotHeader;

typedef enum {
    // A root has a type of its own, whose name describes it. Lasting ones come first.
    NODE_GLOBALS, // A data segment. The name is the image's path.
    NODE_THREAD_LOCALS,
    NODE_RUNTIME,      // What the runtime holds for the program, such as a pool's objects.
    NODE_OTHER_MEMORY, // A mapping that the program made, or a range that it added as roots.
    NODE_STACK,
    NODE_REGISTERS,
    NODE_EXTERNAL_COUNTS, // In a collected process. It points to each block that has one.

    NODE_OBJECT,
    NODE_CONTAINER, // An object whose elements are its edges.
    NODE_BLOCK,
    NODE_VARIABLE,  // A __block variable.
    NODE_COLLECTED, // Collected memory that is no object.
    NODE_MALLOC,
    NODE_KIND_COUNT,
    FIRST_HEAP_KIND = NODE_OBJECT
} NodeKind;

typedef struct {
    uint64_t code;  // A block's function. Otherwise zero.
    Name name;      // For an object, its class.
    Name path_name; // What a path calls it: "Array" for any array. Mostly the same as `name`.
    uint32_t kind, unused;
} Type;

typedef enum {
    STRENGTH_STRONG,     // It owns a count, or the collector follows it.
    STRENGTH_UNKNOWN,    // A word that looks like a pointer, or an ivar that is counted by hand.
    STRENGTH_UNRETAINED, // It is declared to own nothing, or the collector does not follow it.
    STRENGTH_WEAK,
} Strength;

// What an edge's value means.
typedef enum {
    LABEL_WORD,        // How many words after the node's address the pointer is.
    LABEL_IVAR,        // A Name.
    LABEL_ELEMENT,     // An index.
    LABEL_KEY,         // An entry's number, in a table or a set.
    LABEL_VALUE,       // The same.
    LABEL_NAMED_VALUE, // The Name of the entry's key, in a snapshot with strings.
    LABEL_ASSOCIATION, // Nothing.
    LABEL_STORAGE,     // Nothing. The target is a buffer of the object's, and has no edges itself.
} Label;

enum { EDGE_VALUE_BITS = 27, LARGEST_EDGE_VALUE = (1 << EDGE_VALUE_BITS) - 1 };

typedef struct {
    Node target;
    uint32_t strength : 2, label : 3;
    uint32_t value : EDGE_VALUE_BITS; // The largest stands for all that do not fit.
} Edge;

typedef struct {
    uint64_t start, end;
    uint64_t bias; // What the loader added to the file's addresses.
    Name path;
    Name build_id; // In hexadecimal. It may be empty.
} Image;

// Frame zero stands for none. A caller has a lower number than its callees.
typedef struct {
    uint64_t return_address;
    uint32_t caller, unused;
} Frame;

typedef struct {
    Node string;
    Name text; // Its start.
} Content;
