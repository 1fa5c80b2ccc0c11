// The barrier stage passes calls of some functions of the C++ library through these, with the
// function itself in front. The thread keeps running, so it cannot be met before the barriers.
#include "collector/crossing.h"
#include "os/own_memory.h"

#include <autumn/gc.h>
#include <stdlib.h>

// The layouts of libstdc++'s nodes.
typedef struct ListNode {
    struct ListNode *next, *previous;
} ListNode;

typedef struct TreeNode {
    int colour;
    struct TreeNode *parent, *left, *right;
} TreeNode;

typedef void Relink(ListNode *, ListNode *, ListNode *);

// Each of these helpers writes only to its arguments and their neighbours.
static void relink(Relink *function, ListNode *first, ListNode *second, ListNode *third,
                   bool first_is_linked) {
    if (runs_counted()) return function(first, second, third);
    ListNode *given[] = {first, second, third}, *touched[3 * COUNT_OF(given)] = {first};
    for (size_t i = !first_is_linked; i < COUNT_OF(given) && given[i]; i++) {
        touched[3 * i] = given[i];
        touched[3 * i + 1] = given[i]->next;
        touched[3 * i + 2] = given[i]->previous;
    }
    function(first, second, third);
    for (size_t i = 0; i < COUNT_OF(touched); i++)
        if (touched[i]) autumn_gc_did_write(touched[i], sizeof(ListNode));
}

OBJC_PUBLIC void autumn_gc_list_hook(Relink *function, ListNode *node, ListNode *position) {
    relink(function, node, position, NULL, false);
}

OBJC_PUBLIC void autumn_gc_list_unhook(Relink *function, ListNode *node) {
    relink(function, node, NULL, NULL, true);
}

OBJC_PUBLIC void autumn_gc_list_transfer(Relink *function, ListNode *position, ListNode *first,
                                         ListNode *last) {
    relink(function, position, first, last, true);
}

OBJC_PUBLIC void autumn_gc_list_swap(Relink *function, ListNode *first, ListNode *second) {
    relink(function, first, second, NULL, true);
}

OBJC_PUBLIC void autumn_gc_list_reverse(void (*function)(ListNode *), ListNode *head) {
    function(head);
    if (runs_counted()) return;
    ListNode *node = head;
    do autumn_gc_did_write(node, sizeof *node);
    while ((node = node->next) != head);
}

// Rebalancing writes to nodes that end up on the way from one node to the root, or at most three
// levels below one on that way.
enum { LEVELS_BESIDE = 3 };

// `except` is a node whose surroundings are dealt with already.
static void did_write_below(TreeNode *node, const TreeNode *except, int levels) {
    if (!node || node == except) return;
    autumn_gc_did_write(node, sizeof *node);
    if (!levels) return;
    did_write_below(node->left, except, levels - 1);
    did_write_below(node->right, except, levels - 1);
}

static void did_write_up_from(TreeNode *node, TreeNode *header) {
    autumn_gc_did_write(header, sizeof *header);
    for (const TreeNode *below = NULL; is_in_window((uintptr_t)node) && node != header;
         below = node, node = node->parent)
        did_write_below(node, below, LEVELS_BESIDE);
}

OBJC_PUBLIC void autumn_gc_tree_insert(void (*function)(bool, TreeNode *, TreeNode *, TreeNode *),
                                       bool to_left, TreeNode *node, TreeNode *parent,
                                       TreeNode *header) {
    function(to_left, node, parent, header);
    did_write_up_from(node, header);
}

OBJC_PUBLIC TreeNode *autumn_gc_tree_erase(TreeNode *(*function)(TreeNode *, TreeNode *),
                                           TreeNode *node, TreeNode *header) {
    // The node that will be just above the place that is given up.
    TreeNode *lowest = node->parent;
    if (node->left && node->right) {
        TreeNode *successor = node->right;
        while (successor->left) successor = successor->left;
        lowest = successor->parent == node ? successor : successor->parent;
    }
    TreeNode *erased = function(node, header);
    did_write_up_from(lowest == header ? header->parent : lowest, header);
    return erased;
}

// std::thread hands its state to the C library's pthread_create. If the program's operator new made
// that a collected block, a stand-in holds it.
typedef struct ThreadState {
    const struct ThreadStateMethods {
        void (*destruct)(struct ThreadState *), (*destroy)(struct ThreadState *),
            (*run)(struct ThreadState *);
    } *methods;
    struct ThreadState *original;
} ThreadState;

static void destroy_stand_in(ThreadState *state) {
    state->original->methods->destroy(state->original);
    autumn_gc_release(state->original);
    free(state);
}

static void run_original(ThreadState *state) { state->original->methods->run(state->original); }

OBJC_PUBLIC void autumn_gc_thread_start(void (*function)(void *, ThreadState **, void *),
                                        void *thread, ThreadState **state, void *dependency) {
    static const struct ThreadStateMethods methods = {destroy_stand_in, destroy_stand_in,
                                                      run_original};
    if (window_holds((uintptr_t)*state)) {
        ThreadState *stand_in = must_allocate(sizeof *stand_in);
        *stand_in = (ThreadState){&methods, *state};
        autumn_gc_retain(*state);
        *state = stand_in;
    }
    function(thread, state, dependency);
}
