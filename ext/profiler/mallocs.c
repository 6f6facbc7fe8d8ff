/* Sees every library's calls of malloc, by pointing their entries in the global offset table here. That works with any
 * malloc that is linked or preloaded, and tells Ruby's own calls, which bring a GC nearer, from those of native libraries. */
#include "profiler.h"

#if defined(__linux__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))

#include <link.h>
#include <malloc.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __x86_64__
enum { JUMP_SLOT = R_X86_64_JUMP_SLOT, GLOBAL_DATA = R_X86_64_GLOB_DAT };
#else
enum { JUMP_SLOT = R_AARCH64_JUMP_SLOT, GLOBAL_DATA = R_AARCH64_GLOB_DAT };
#endif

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

static const ElfW(Phdr) *segment(const struct dl_phdr_info *library, ElfW(Word) type, uintptr_t address) {
    for (int at = 0; at < library->dlpi_phnum; at++) {
        const ElfW(Phdr) *header = &library->dlpi_phdr[at];
        if (header->p_type == type && (!address || address - library->dlpi_addr - header->p_vaddr < header->p_memsz)) return header;
    }
    return NULL;
}

static bool holds(const struct dl_phdr_info *library, uintptr_t address) { return segment(library, PT_LOAD, address) != NULL; }

/* The loader has made the whole pages of the RELRO segment read-only, and they are left so. */
static bool point(const struct dl_phdr_info *library, void **entry, void *target) {
    uintptr_t size = (uintptr_t)sysconf(_SC_PAGESIZE);
    uintptr_t page = (uintptr_t)entry & ~(size - 1);
    const ElfW(Phdr) *relro = segment(library, PT_GNU_RELRO, (uintptr_t)entry);
    bool locked = relro && page + size <= library->dlpi_addr + relro->p_vaddr + relro->p_memsz;
    if (locked && mprotect((void *)page, size, PROT_READ | PROT_WRITE)) return false;
    __atomic_store_n(entry, target, __ATOMIC_RELEASE);
    if (locked) mprotect((void *)page, size, PROT_READ);
    return true;
}

/* glibc has made these addresses absolute, and musl has not. */
static uintptr_t dynamic(const struct dl_phdr_info *library, ElfW(Sxword) tag, bool address) {
    for (const ElfW(Dyn) *entry = (void *)(library->dlpi_addr + segment(library, PT_DYNAMIC, 0)->p_vaddr); entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == tag) return entry->d_un.d_ptr + (address && entry->d_un.d_ptr < library->dlpi_addr ? library->dlpi_addr : 0);
    }
    return 0;
}

static bool redirect(const struct dl_phdr_info *library, ElfW(Sxword) table, ElfW(Sxword) size, bool native) {
    const ElfW(Rela) *entries = (void *)dynamic(library, table, true);
    const ElfW(Sym) *symbols = (void *)dynamic(library, DT_SYMTAB, true);
    const char *names = (void *)dynamic(library, DT_STRTAB, true);
    size_t count = entries && symbols && names ? dynamic(library, size, false) / sizeof(*entries) : 0;
    bool any = false;
    for (size_t at = 0; at < count; at++) {
        size_t type = ELF64_R_TYPE(entries[at].r_info);
        const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(entries[at].r_info)];
        /* A library that defines the function is a malloc itself. */
        if ((type != JUMP_SLOT && type != GLOBAL_DATA) || symbol->st_shndx != SHN_UNDEF) continue;
        void *target = stand_in(names + symbol->st_name, native);
        if (target && point(library, (void **)(library->dlpi_addr + entries[at].r_offset), target)) any = true;
    }
    return any;
}

typedef struct {
    unsigned long long loaded, seen;
    bool ruby;
} Visit;

static int visit(struct dl_phdr_info *library, size_t size, void *data) {
    Visit *state = data;
    (void)size;
    state->loaded = library->dlpi_adds;
    if (state->loaded == state->seen) return 1;
    if (!segment(library, PT_DYNAMIC, 0) || holds(library, (uintptr_t)visit) || holds(library, (uintptr_t)malloc_usable_size) || strstr(library->dlpi_name, "/ld-")) return 0;

    bool native = !holds(library, (uintptr_t)rb_gc_start);
    bool jumps = redirect(library, DT_JMPREL, DT_PLTRELSZ, native);
    bool others = redirect(library, DT_RELA, DT_RELASZ, native);
    if (!native) state->ruby = jumps || others;
    return 0;
}

/* Whether Ruby's own calls are seen. Calling it again takes in the libraries that have been loaded since. */
bool mallocs_watch(void) {
    static Visit state;
    dl_iterate_phdr(visit, &state);
    state.seen = state.loaded;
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
