/* A weak load that races with stores to its slot while cells are recycled (src/objects/weak.c).
 *
 * Checked: a load gives a live object, or nil, and the slot meant exactly that at some moment
 * during the load. Each NO_... macro removes one safeguard. */

#define OBJECTS 3
#define CELLS 2
#define NIL 0

/* Objects and cells are numbered from 1. */
byte slot, cell_object[CELLS + 1], cell_references[CELLS + 1], cell_of[OBJECTS + 1];
bool cell_lock[CELLS + 1], was_born[OBJECTS + 1], is_freed[OBJECTS + 1];
/* What the slot has meant since the load began. */
bool has_meant[OBJECTS + 1];

#define note_meaning() has_meant[cell_object[slot]] = true

#ifdef NO_LOCK_TO_REVIVE
#define may_revive(cell) true
#else
#define may_revive(cell) (!cell_lock[cell])
#endif

inline lock(cell) { atomic { !cell_lock[cell] -> cell_lock[cell] = true } }

/* Makes objects, stores references to them, and lets them die, in any order. */
active proctype writer() {
    byte object, cell, stores;
end:
    do
    :: atomic {
        select (object : 1 .. OBJECTS);
        select (cell : 1 .. CELLS);
        if
        :: !was_born[object] && cell_references[cell] == 0 && may_revive(cell) ->
            was_born[object] = true; cell_of[object] = cell;
            cell_object[cell] = object; cell_references[cell] = 1
        :: else
        fi
    }
    :: atomic {
        stores < 4 -> stores++;
        select (object : 0 .. OBJECTS);
        cell = cell_of[object];
        if :: cell != NIL -> cell_references[cell]++ :: else fi;
        if :: slot != NIL -> cell_references[slot]-- :: else fi;
        slot = cell; note_meaning()
    }
    :: atomic { select (object : 1 .. OBJECTS); cell = cell_of[object] }
       if
       :: cell != NIL ->
#ifndef NO_LOCK_TO_CLEAR
           lock(cell);
#endif
           atomic { cell_object[cell] = NIL; cell_of[object] = NIL; note_meaning() }
#ifndef NO_LOCK_TO_CLEAR
           cell_lock[cell] = false;
#endif
           cell_references[cell]--;
           is_freed[object] = true
       :: else
       fi
    od
}

active proctype reader() {
    byte cell, object, each;
    bool is_current;
    atomic { for (each : 0 .. OBJECTS) { has_meant[each] = false } note_meaning() }
    do
    :: cell = slot;
       if
       :: cell == NIL -> assert(has_meant[NIL]); break
       :: else
       fi;
       lock(cell);
       object = cell_object[cell];
       if
       :: object == NIL ->
           atomic {
               is_current = slot == cell;
               if
               :: is_current -> assert(cell_object[cell] == NIL); slot = NIL; cell_references[cell]--
               :: else
               fi
           }
       :: else ->
#ifdef NO_SECOND_SLOT_READ
           is_current = true
#else
           is_current = slot == cell
#endif
       fi;
       assert(!is_current || (has_meant[object] && !is_freed[object]));
       cell_lock[cell] = false;
       if
       :: is_current -> break
       :: else
       fi
    od
}
