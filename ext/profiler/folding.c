/* Shortens a stack that is too deep to keep. Its two ends stay as they are, and each frame between them stays once, so
 * a recursion of any depth takes little room and every method keeps its total. */
#include "profiler.h"

enum { INNER = 32, OUTER = 224, MIDDLE = MOST_KEPT - INNER - OUTER, BITS = 10 };

/* An entry counts only for the stack whose number it has, which saves emptying the table. */
static struct {
    VALUE frame;
    uint64_t stack_number;
} seen[1 << BITS];
static uint64_t stack_number;

static bool first_sight(VALUE frame) {
    uint32_t at = (uint32_t)((frame * 0x9E3779B97F4A7C15ULL) >> (64 - BITS));
    for (; seen[at].stack_number == stack_number; at = (at + 1) % (1U << BITS)) {
        if (seen[at].frame == frame) return false;
    }
    seen[at].frame = frame;
    seen[at].stack_number = stack_number;
    return true;
}

/* The innermost frame comes first. Gives the new depth. */
int folding_shorten(VALUE *stack, int *lines, int depth) {
    if (depth <= MOST_KEPT) return depth;
    stack_number++;
    int kept = INNER;
    for (int at = INNER; at < depth; at++) {
        bool outer = at >= depth - OUTER;
        if (!outer && (kept == INNER + MIDDLE || !first_sight(stack[at]))) continue;
        stack[kept] = stack[at];
        lines[kept++] = lines[at];
    }
    return kept;
}
