/* Ephemerons (docs/collector.md): one marker scans a table while the key of its entry is shaded
 * and scanned. The key's record is made just as the cycle begins.
 *
 * Memory is sequentially consistent, except that without the fence a waiter stays in its marker's
 * store buffer. Checked: the value is marked in the end. Each NO_... macro removes one safeguard. */

bool has_record, key_is_marked, is_waiting, value_is_marked;
bool has_shaded, has_stored;

#define when(condition, action) if :: condition -> action :: else fi

/* Has answered the first meeting, and answers the second once it has shaded the key. */
active proctype shader() {
    bool saw_record = has_record;
    key_is_marked = true;
    has_shaded = true;
    has_stored; /* Nothing is scanned until every thread shades. */
    when(saw_record && is_waiting, atomic { is_waiting = false; value_is_marked = true })
}

/* Stores the entry before it answers the first meeting, and so shades nothing. */
active proctype storer() {
    has_record = true;
    has_stored = true
}

active proctype table_scanner() {
    has_stored;
    if
    :: key_is_marked -> value_is_marked = true
    :: else ->
#ifndef NO_FENCE
        is_waiting = true;
#endif
#ifndef NO_SECOND_LOOK
        when(key_is_marked, value_is_marked = true);
#endif
#ifdef NO_FENCE
        is_waiting = true
#endif
    fi
}

active proctype collector() {
    has_shaded && has_stored;
#ifndef NO_LOOK_FOR_OVERLOOKED
    when(is_waiting && key_is_marked, value_is_marked = true);
#endif
    timeout;
    assert(value_is_marked)
}
