/* Stacks as a tree of frames and lines, with an account for each stack that was sampled. */
#include "profiler.h"

enum { MOST_DEPTH = 1 << 16, LINED_DEPTH = 12, NODE_BITS = 20, MOST_NODES = 1 << 19, MOST_ACCOUNTS = 1 << 17, FRAME_BITS = 17, MOST_FRAMES = 1 << 16 };

typedef struct {
    VALUE frame;
    uint32_t parent;
    int line;
    uint32_t account;
} Node;

/* Node 0 is the root, and has account 0, which also takes what finds no room. */
static Node *nodes;
static uint32_t *node_index, node_count = 1;
static Account *accounts;
static uint32_t account_count = 1;
static VALUE *frames;
static uint32_t *frame_index, frame_count;
static bool full;

/* The last stack from its root on. The next mostly starts alike, and needs no lookups for that part. */
static uint32_t path[MOST_KEPT + 2];
static int path_depth;

/* The stack that was read, from its innermost frame at 1. A leaf goes before it, and the mark of an action after it. */
static VALUE stack[MOST_DEPTH + 2];
static int lines[MOST_DEPTH + 2];
static int depth;

/* A fiber's stack does not show the action that resumed it, so every stack of an action's thread starts with a mark. */
static VALUE action_mark;
static THREAD_LOCAL bool acting;

bool stacks_acting(void) { return acting; }
void stacks_act(bool on) { acting = on; }

static void *emptied(void *table, size_t count, size_t bytes) {
    free(table);
    return calloc(count, bytes);
}

/* Forgets any earlier profile. The system gives a table its pages only as they are used. */
bool stacks_open(void) {
    action_mark = ID2SYM(rb_intern("(in action)"));
    node_count = account_count = 1;
    frame_count = 0;
    path_depth = 0;
    full = false;
    nodes = emptied(nodes, MOST_NODES, sizeof(Node));
    node_index = emptied(node_index, 1U << NODE_BITS, sizeof(uint32_t));
    accounts = emptied(accounts, MOST_ACCOUNTS, sizeof(Account));
    frames = emptied(frames, MOST_FRAMES, sizeof(VALUE));
    frame_index = emptied(frame_index, 1U << FRAME_BITS, sizeof(uint32_t));
    return nodes && node_index && accounts && frames && frame_index;
}

static uint32_t spread(uint64_t key, int bits) { return (uint32_t)((key * 0x9E3779B97F4A7C15ULL) >> (64 - bits)); }

/* From 1, and 0 if there is no room. */
static uint32_t frame_number(VALUE frame) {
    uint32_t at = spread(frame, FRAME_BITS);
    while (frame_index[at] && frames[frame_index[at] - 1] != frame) at = (at + 1) & ((1U << FRAME_BITS) - 1);
    if (!frame_index[at] && frame_count < MOST_FRAMES) {
        frames[frame_count++] = frame;
        frame_index[at] = frame_count;
    }
    return frame_index[at];
}

/* 0 if there is no room. */
static uint32_t child(uint32_t parent, VALUE frame, int line) {
    uint32_t at = spread(frame + ((uint64_t)parent << 32) + (uint64_t)line * 0x10001, NODE_BITS);
    for (; node_index[at]; at = (at + 1) & ((1U << NODE_BITS) - 1)) {
        const Node *node = &nodes[node_index[at]];
        if (node->frame == frame && node->parent == parent && node->line == line) return node_index[at];
    }
    if (node_count == MOST_NODES || !frame_number(frame)) return 0;
    nodes[node_count] = (Node){frame, parent, line, 0};
    node_index[at] = node_count;
    return node_count++;
}

static Account *account_of(uint32_t node) {
    if (node && !nodes[node].account) {
        if (account_count == MOST_ACCOUNTS) {
            full = true;
            while (node && !nodes[node].account) node = nodes[node].parent;
        } else {
            accounts[account_count].node = node;
            nodes[node].account = account_count++;
        }
    }
    return &accounts[nodes[node].account];
}

bool stacks_read(Lines wanted) {
    int lined = wanted == NO_LINES ? 0 : rb_profile_frames(0, wanted == ALL_LINES ? MOST_DEPTH : LINED_DEPTH, stack + 1, lines + 1);
    bool whole = wanted == ALL_LINES || (wanted == INNER_LINES && lined < LINED_DEPTH);
    depth = whole ? lined : rb_profile_frames(0, MOST_DEPTH, stack + 1, NULL);
    for (int at = lined + 1; at <= depth; at++) lines[at] = 0;
    return depth > 0;
}

VALUE stacks_innermost(void) { return stack[1]; }

Account *stacks_account(VALUE leaf) {
    int outermost = folding_shorten(stack + 1, lines + 1, depth);
    stack[0] = leaf;
    if (acting) {
        stack[++outermost] = action_mark;
        lines[outermost] = 0;
    }

    uint32_t node = 0;
    int level = 0;
    for (int at = outermost; at >= (NIL_P(leaf) ? 1 : 0); at--) {
        int line = lines[at];
        if (level >= path_depth || nodes[path[level]].frame != stack[at] || nodes[path[level]].line != line) {
            path_depth = level;
            uint32_t found = child(node, stack[at], line);
            if (!found) {
                full = true;
                break;
            }
            path[path_depth++] = found;
        }
        node = path[level++];
    }
    return account_of(node);
}

Account *stacks_current(bool all_lines, VALUE leaf) {
    stacks_read(all_lines ? ALL_LINES : INNER_LINES);
    return stacks_account(leaf);
}

Account *stacks_accounts(uint32_t *count) {
    *count = account_count;
    return accounts;
}

/* Marking also pins, so compaction leaves the frames where the tables have them. */
void stacks_mark(void) {
    for (uint32_t at = 0; at < frame_count; at++) rb_gc_mark(frames[at]);
}

static VALUE describe(VALUE frame) {
    if (SYMBOL_P(frame)) return rb_ary_new_from_args(3, frame, Qnil, Qnil);
    VALUE file = rb_profile_frame_absolute_path(frame);
    return rb_ary_new_from_args(3, rb_profile_frame_full_label(frame), NIL_P(file) ? rb_profile_frame_path(frame) : file, rb_profile_frame_first_lineno(frame));
}

/* A wait is corrected by the work of other threads as that becomes known, which can take it a little below zero. */
static VALUE time_row_of(const Account *account) {
    double waiting = account->waiting_seconds > 0 ? account->waiting_seconds : 0;
    return rb_ary_new_from_args(3, UINT2NUM(account->node), DBL2NUM(account->running_seconds + waiting), DBL2NUM(waiting));
}

static VALUE memory_row_of(const Account *account) {
    const double costs[] = {account->objects,    account->slot_bytes,   account->malloc_bytes, account->native_bytes,
                            account->gc_seconds, account->kept_objects, account->kept_bytes};
    VALUE row = rb_ary_new_from_args(1, UINT2NUM(account->node));
    for (size_t at = 0; at < sizeof(costs) / sizeof(costs[0]); at++) rb_ary_push(row, DBL2NUM(costs[at]));
    return row;
}

/* The frames; for each node its parent, frame and line; for each account its node and costs; and whether a table filled up. */
VALUE stacks_report(bool of_time) {
    VALUE described = rb_ary_new();
    VALUE tree = rb_ary_new();
    VALUE costs = rb_ary_new();
    for (uint32_t at = 0; at < frame_count; at++) rb_ary_push(described, describe(frames[at]));
    for (uint32_t at = 1; at < node_count; at++) {
        rb_ary_push(tree, UINT2NUM(nodes[at].parent));
        rb_ary_push(tree, UINT2NUM(frame_number(nodes[at].frame) - 1));
        rb_ary_push(tree, INT2NUM(nodes[at].line));
    }
    for (uint32_t at = 0; at < account_count; at++) rb_ary_push(costs, (of_time ? time_row_of : memory_row_of)(&accounts[at]));
    return rb_ary_new_from_args(4, described, tree, costs, full ? Qtrue : Qfalse);
}
