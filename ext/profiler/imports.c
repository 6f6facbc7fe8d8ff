/* Redirects the calls that libraries make of a function, by changing its entries in their global offset tables. */
#include "profiler.h"

#ifdef KNOWN_PLATFORM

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

static bool redirect(const struct dl_phdr_info *library, ElfW(Sxword) table, ElfW(Sxword) size, StandIn *stand_in, bool native) {
    const ElfW(Rela) *entries = (void *)dynamic(library, table, true);
    const ElfW(Sym) *symbols = (void *)dynamic(library, DT_SYMTAB, true);
    const char *names = (void *)dynamic(library, DT_STRTAB, true);
    size_t count = entries && symbols && names ? dynamic(library, size, false) / sizeof(*entries) : 0;
    bool any = false;
    for (size_t at = 0; at < count; at++) {
        size_t type = ELF64_R_TYPE(entries[at].r_info);
        const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(entries[at].r_info)];
        /* A library that defines the function, as a malloc does, keeps its own. */
        if ((type != JUMP_SLOT && type != GLOBAL_DATA) || symbol->st_shndx != SHN_UNDEF) continue;
        void *target = stand_in(names + symbol->st_name, native);
        if (target && point(library, (void **)(library->dlpi_addr + entries[at].r_offset), target)) any = true;
    }
    return any;
}

static int visit(struct dl_phdr_info *library, size_t size, void *data) {
    Redirection *state = data;
    (void)size;
    state->loaded = library->dlpi_adds;
    if (state->loaded == state->seen) return 1;
    if (!segment(library, PT_DYNAMIC, 0) || holds(library, (uintptr_t)visit) || holds(library, (uintptr_t)malloc_usable_size) || strstr(library->dlpi_name, "/ld-")) return 0;

    bool native = !holds(library, (uintptr_t)rb_gc_start);
    bool jumps = redirect(library, DT_JMPREL, DT_PLTRELSZ, state->stand_in, native);
    bool others = redirect(library, DT_RELA, DT_RELASZ, state->stand_in, native);
    if (!native) state->ruby = jumps || others;
    return 0;
}

/* Calling it again takes in the libraries that have been loaded since. */
void imports_redirect(Redirection *redirection) {
    dl_iterate_phdr(visit, redirection);
    redirection->seen = redirection->loaded;
}

#endif
