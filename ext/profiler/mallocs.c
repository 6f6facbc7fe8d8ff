/* Sees every library's calls of malloc, by pointing their entries in the global offset table here. That works with any
 * malloc that is linked or preloaded, and tells Ruby's own calls, which bring a GC nearer, from those of native libraries. */
#include "profiler.h"

#ifdef KNOWN_PLATFORM

#include <malloc.h>
#include <string.h>

static void *counted(void *memory, size_t bytes, bool native) {
    if (memory && bytes) profiler_malloc(bytes, native);
    return memory;
}

static void *grown(void *old, size_t bytes, bool native) {
    size_t before = old ? malloc_usable_size(old) : 0;
    return counted(realloc(old, bytes), bytes > before ? bytes - before : 0, native);
}

/* Ruby's library also holds its JITs and its parser, whose calls the GC does not count. Those that it counts all come from
 * its own code, which lies around the place that ruby_xmalloc calls from. */
enum { GC_CODE_BYTES = 256 * 1024 };
static uintptr_t gc_code;
static __thread bool locating;

static bool uncounted(void *caller) {
    if (!gc_code && locating) gc_code = (uintptr_t)caller;
    return (uintptr_t)caller - gc_code + GC_CODE_BYTES > 2 * (uintptr_t)GC_CODE_BYTES;
}

static void *ruby_malloc(size_t bytes) { return counted(malloc(bytes), bytes, uncounted(__builtin_return_address(0))); }
static void *ruby_calloc(size_t count, size_t bytes) { return counted(calloc(count, bytes), count * bytes, uncounted(__builtin_return_address(0))); }
static void *ruby_realloc(void *old, size_t bytes) { return grown(old, bytes, uncounted(__builtin_return_address(0))); }
static void *native_malloc(size_t bytes) { return counted(malloc(bytes), bytes, true); }
static void *native_calloc(size_t count, size_t bytes) { return counted(calloc(count, bytes), count * bytes, true); }
static void *native_realloc(void *old, size_t bytes) { return grown(old, bytes, true); }

static int native_memalign(void **memory, size_t alignment, size_t bytes) {
    int error = posix_memalign(memory, alignment, bytes);
    if (!error) profiler_malloc(bytes, true);
    return error;
}

/* Ruby's aligned blocks are pages of its heaps, whose slots are counted as they are used. */
static void *stand_in(const char *name, bool native) {
    if (!strcmp(name, "malloc")) return native ? (void *)native_malloc : (void *)ruby_malloc;
    if (!strcmp(name, "calloc")) return native ? (void *)native_calloc : (void *)ruby_calloc;
    if (!strcmp(name, "realloc")) return native ? (void *)native_realloc : (void *)ruby_realloc;
    return native && !strcmp(name, "posix_memalign") ? (void *)native_memalign : NULL;
}

/* Whether Ruby's own calls are seen. Calling it again takes in the libraries that have been loaded since. */
bool mallocs_watch(void) {
    static Redirection state = {.stand_in = stand_in};
    imports_redirect(&state);
    if (state.ruby && !gc_code && !rb_during_gc()) {
        locating = true;
        ruby_xfree(ruby_xmalloc(1));
        locating = false;
    }
    return gc_code != 0;
}

#else

bool mallocs_watch(void) { return false; }

#endif
