#include "inspect/capture/references.h"

#include "collector/collector.h"
#include "collector/ephemerons.h"
#include "collector/units.h"
#include "objects/side.h"
#include "objects/weak_cell.h"

// Zero if the referent has died. In a counted process, one that needs no count is no node.
static uintptr_t weak_referent(uintptr_t word) {
    if (collector_is_on()) {
        const Record *record = weak_reference_is_sound(word) ? weak_reference_record(word) : NULL;
        return record ? record->block : 0;
    }
    const WeakCell *cell = cell_in((id)word);
    return cell && is_readable(cell, sizeof *cell) ? (uintptr_t)cell->object : 0;
}

// A slot that was thought to be weak may be in a block that is not filled in yet.
static void give(Reference reference, ReferenceVisitor *visit) {
    if (reference.strength == STRENGTH_WEAK && is_weak_reference(reference.word))
        reference.word = weak_referent(reference.word);
    else if (reference.strength == STRENGTH_WEAK)
        reference.strength = STRENGTH_UNRETAINED;
    if (reference.word >= page_size) visit(&reference);
}

static void give_words(Extent words, uintptr_t origin, Strength strength, ReferenceVisitor *visit) {
    FOR_EACH_WORD(slot, words.start, words.end - words.start)
        give((Reference){*slot, strength, LABEL_WORD,
                         origin ? ((uintptr_t)slot - origin) / sizeof *slot : LARGEST_EDGE_VALUE,
                         nil},
             visit);
}

static void give_buffer(const void *buffer, ReferenceVisitor *visit) {
    give((Reference){(uintptr_t)buffer, STRENGTH_STRONG, LABEL_STORAGE, 0, nil}, visit);
}

static void give_buffers(const Contents *contents, ReferenceVisitor *visit) {
    for (size_t i = 0; i < COUNT_OF(contents->stated.buffers); i++)
        give_buffer(contents->stated.buffers[i], visit);
    for (size_t i = 0; i < contents->chunk_count; i++) give_buffer(contents->chunks[i], visit);
}

static const Side *counted_side(id object) {
    return !collector_is_on() && header_has(object, SHARED_HAS_SIDE) ? side_find(object) : NULL;
}

static void give_association_records(const Side *side, ReferenceVisitor *visit) {
    give_buffer(side->more_associations.entries, visit);
    for (TableEntry *entry = NULL; (entry = table_next(&side->more_associations, entry));)
        give_buffer(entry->value, visit);
}

void references_to_storage_of_roots(ReferenceVisitor *visit) {
    FOR_EACH_ITEM(const Piece, piece, &root_pieces)
        if (piece->side) give_association_records(piece->side, visit);
}

static bool has_unowned_column(const autumn_contents *rows) {
    for (size_t i = 0; i < COUNT_OF(rows->columns); i++)
        if (rows->columns[i].words && rows->columns[i].holding == AUTUMN_HOLDS_UNKNOWN) return true;
    return false;
}

// A thread that was stopped in mid-change may have a pointer outside the rows. If that owns its
// target, the count shows it.
void references_to_storage(id object, const Layout *layout, bool suspects_change,
                           ReferenceVisitor *visit) {
    Contents contents;
    const Side *side = counted_side(object);
    if (side) give_association_records(side, visit);
    if (layout->describer && contents_of(object, layout->describer, &contents) &&
        !(suspects_change && has_unowned_column(&contents.stated)))
        give_buffers(&contents, visit);
}

static Strength strength_of_column(void *const *words, autumn_holding holding) {
    if (holding == AUTUMN_HOLDS_WEAKLY) return STRENGTH_WEAK;
    if (holding == AUTUMN_HOLDS_STRONGLY) return STRENGTH_STRONG;
    if (!collector_is_on()) return STRENGTH_UNKNOWN;
    bool is_scanned =
        block_around((uintptr_t)words) && unit_of((uintptr_t)words)->kind != KIND_UNSCANNED;
    return is_scanned ? STRENGTH_STRONG : STRENGTH_UNRETAINED;
}

// Under the collector, the value of a weak key that has died may dangle.
static void give_rows(const autumn_contents *rows, ReferenceVisitor *visit) {
    void *const *keys = rows->columns[0].words, *const *values = rows->columns[1].words;
    if (!keys) return;
    Strength of_keys = strength_of_column(keys, rows->columns[0].holding);
    Strength of_values = strength_of_column(values, rows->columns[1].holding);
    Label label = rows->is_hashed ? LABEL_KEY : LABEL_ELEMENT;
    for (size_t row = 0, number = 0; row < rows->count; row++) {
        uintptr_t key = (uintptr_t)keys[row];
        if (rows->hole && keys[row] == rows->hole) continue;
        give((Reference){key, of_keys, label, number, nil}, visit);
        bool is_dead = collector_is_on() && of_keys == STRENGTH_WEAK && is_weak_reference(key) &&
                       !weak_referent(key);
        if (values && !is_dead)
            give((Reference){(uintptr_t)values[row], of_values, LABEL_VALUE, number, (id)key},
                 visit);
        number++;
    }
}

static void give_association(id value, bool is_owned, ReferenceVisitor *visit) {
    Strength strength = is_owned ? STRENGTH_STRONG : STRENGTH_UNRETAINED;
    give((Reference){(uintptr_t)value, strength, LABEL_ASSOCIATION, 0, nil}, visit);
}

static void give_side(const Side *side, ReferenceVisitor *visit) {
    if (!side) return;
    give_association_records(side, visit);
    for (AssociationWalk walk = {side, NULL, NULL}; side_next_association(&walk);)
        give_association(walk.association->value, walk.association->policy & POLICY_OWNS, visit);
    give_association(side->prototype, true, visit);
}

void references_of_root(const Root *root, ReferenceVisitor *visit) {
    const Piece *pieces = root_pieces.items;
    for (size_t i = root->first_piece; i < root->end_piece; i++) {
        give_words(pieces[i].words, root->address & -sizeof(id), pieces[i].strength, visit);
        give_side(pieces[i].side, visit);
    }
}

// Under the collector it is the block that says which words are followed.
static Strength strength_of_word(Field field, uintptr_t block, size_t index) {
    if (!collector_is_on() || field.strength == STRENGTH_WEAK) return field.strength;
    bool is_skipped = index < 32 && block_skipped_words(unit_of(block), block) >> index & 1;
    return is_skipped ? STRENGTH_UNRETAINED : STRENGTH_STRONG;
}

// Zero if it is in none that is known yet.
static uintptr_t start_of_block_around(uintptr_t word) {
    if (collector_is_on() && window_holds(word)) return block_around(word);
    Node node = draft_node_at(word);
    return node == NO_NODE ? 0 : draft_address(node);
}

static bool points_into_buffer(uintptr_t word, const Contents *contents) {
    const void *block = (const void *)start_of_block_around(word);
    bool is_buffer = false;
    for (size_t i = 0; block && i < COUNT_OF(contents->stated.buffers); i++)
        is_buffer |= contents->stated.buffers[i] == block;
    for (size_t i = 0; block && i < contents->chunk_count; i++)
        is_buffer |= contents->chunks[i] == block;
    return is_buffer;
}

// The bytes after the ivars are the object's too, but are stale in a block or a variable.
static void give_object(Extent block, const Layout *layout, ReferenceVisitor *visit) {
    Contents contents;
    bool is_described =
        layout->describer && contents_of((id)block.start, layout->describer, &contents);
    size_t count = (block.end - block.start) / sizeof(id) - collector_is_on();
    NodeKind kind = ((const Type *)draft.types.items)[layout->type].kind;
    if (is_described || kind == NODE_BLOCK || kind == NODE_VARIABLE)
        count = smaller(count, layout->word_count);
    for (size_t i = 1; i < count; i++) {
        uintptr_t word = ((const uintptr_t *)block.start)[i];
        if (!word) continue;
        Field field = i < layout->word_count ? layout->fields[i] : (Field){0, STRENGTH_UNKNOWN};
        // A container's pointers to items within itself, or a variable's to itself.
        if (field.strength == STRENGTH_UNKNOWN && kind != NODE_OBJECT && extent_holds(block, word))
            continue;
        if (is_described && points_into_buffer(word, &contents)) continue;
        give((Reference){word, strength_of_word(field, block.start, i),
                         field.ivar ? LABEL_IVAR : LABEL_WORD, field.ivar ? field.ivar : i, nil},
             visit);
    }
    if (!is_described) return;
    give_buffers(&contents, visit);
    give_rows(&contents.stated, visit);
}

static void give_collected(Extent block, const Record *record, ReferenceVisitor *visit) {
    const Ephemerons *ephemerons = ephemerons_of(record);
    Strength strength =
        unit_of(block.start)->kind == KIND_UNSCANNED ? STRENGTH_UNRETAINED : STRENGTH_STRONG;
    FOR_EACH_WORD(slot, block.start, block.end - block.start - 1)
        if (!ephemerons_condition(ephemerons, slot).is_dead)
            give_words((Extent){(uintptr_t)slot, (uintptr_t)(slot + 1)}, block.start, strength,
                       visit);
}

static void give_malloc(Extent block, ReferenceVisitor *visit) {
    enum { LARGE = 1 << 20 };
    Strength strength = collector_is_on() ? STRENGTH_UNRETAINED : STRENGTH_UNKNOWN;
    if (block.end - block.start < LARGE) return give_words(block, block.start, strength, visit);
    FOR_EACH_PART(part, regions_first_written, block)
        give_words(part, block.start, strength, visit);
}

void references_of_block(Extent block, const Layout *layout, ReferenceVisitor *visit) {
    bool is_collected = collector_is_on() && window_holds(block.start);
    const Record *record =
        is_collected && is_shared(*state_of(block.start)) ? record_find(block.start) : NULL;
    if (layout)
        give_object(block, layout, visit);
    else if (is_collected)
        give_collected(block, record, visit);
    else
        give_malloc(block, visit);
    if (layout) give_side(counted_side((id)block.start), visit);
    for (TableEntry *entry = NULL; record && (entry = table_next(&record->dependents, entry));)
        give_association(entry->value, true, visit);
}
