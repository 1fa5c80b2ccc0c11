#include "core/vector.h"

enum { LEAST_CAPACITY = 7 };

static void move(const Vector *vector, void **to, void *const *from, size_t count) {
    if (vector->contents == BYTES)
        autumn_plain_move(to, from, count * sizeof *to);
    else if (count && to != from)
        memmove(to, from, count * sizeof *to);
}

static void clear(void **start, void **end) {
    if (collecting && start < end) memset(start, 0, (end - start) * sizeof *start);
}

// Leaves room for at least that many more items before the first and after the last.
static void make_room(Vector *vector, size_t before, size_t after) {
    size_t count = vector->count, capacity = vector->limit - vector->storage, wanted;
    if (__builtin_add_overflow(count, before + after, &wanted))
        raise_out_of_memory(before + after, sizeof(void *));
    void **old = vector->storage, **items = vector->items;
    size_t old_size = capacity * sizeof *old;
    bool fits = wanted <= capacity / 2 && wanted >= capacity / 8;
    if (!fits) capacity = greater(greater(wanted, 2 * count + 1), LEAST_CAPACITY);
    size_t first = before ? before + (capacity - wanted) / 2 : 0;
    if (fits) {
        move(vector, old + first, items, count);
        clear(old, old + first);
        clear(old + first + count, vector->limit);
    } else if (items == old && !first) {
        vector->storage =
            memory_resize(old, count * sizeof *old, capacity, sizeof *old, vector->contents);
    } else {
        vector->storage = memory_take(capacity, sizeof *old, vector->contents);
        move(vector, vector->storage + first, items, count);
        memory_drop(old);
    }
    if (!fits && collecting) memory_abandon(old, old_size);
    vector->items = vector->storage + first;
    vector->limit = vector->storage + capacity;
}

void vector_reserve(Vector *vector, size_t count) {
    if (count > (size_t)(vector->limit - vector->items))
        make_room(vector, 0, count - vector->count);
}

// Whichever side of the gap is shorter moves.
void **vector_splice(Vector *vector, size_t index, size_t removed, size_t added) {
    size_t tail = vector->count - index - removed, count = vector->count - removed + added;
    if (index < tail) {
        if (added > removed + (vector->items - vector->storage))
            make_room(vector, added - removed, 0);
        void **items = vector->items + removed - added;
        move(vector, items, vector->items, index);
        clear(vector->items, items);
        vector->items = items;
    } else {
        vector_reserve(vector, count);
        move(vector, vector->items + index + added, vector->items + index + removed, tail);
        clear(vector->items + count, vector->items + vector->count);
    }
    vector->count = count;
    vector->mutations++;
    return vector->items + index;
}

Vector vector_detach(Vector *vector) {
    Vector old = *vector;
    *vector = (Vector){.mutations = old.mutations + 1, .contents = old.contents};
    return old;
}
