#pragma once

#include "core/tables.h"

INTERNAL Cluster dictionaries;

id dictionary_create(Class concrete);
NSDictionary *dictionary_table_slow(NSDictionary *dictionary);

// The dictionary itself if it has a Map, and otherwise an autoreleased copy that has.
FAST_PATH NSDictionary *dictionary_table(NSDictionary *dictionary) {
    return cluster_has(&dictionaries, dictionary) ? dictionary : dictionary_table_slow(dictionary);
}
