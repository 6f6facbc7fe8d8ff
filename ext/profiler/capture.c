/* Takes a stack inside a signal's handler. That shows the very function that runs, where the VM's next safe point may be in
 * another method. But the VM may be halfway through a change to its frames, so nothing that is read is trusted. */
#include "sampler.h"

#ifdef KNOWN_PLATFORM

#include <errno.h>
#include <link.h>
#include <sched.h>
#include <setjmp.h>

enum { MOST_LIBRARIES = 512, IMEMO_MASK = 0x0F, IMEMO_METHOD = 6, IMEMO_CODE = 7 };

static bool capturing, locked, old_jit;
static struct sigaction rubys_handler;
static THREAD_LOCAL sigjmp_buf *volatile escape;
static struct {
    uintptr_t start, bytes;
} code[MOST_LIBRARIES];
static int code_count;

#ifdef __x86_64__
static uintptr_t instruction(const ucontext_t *context) { return (uintptr_t)context->uc_mcontext.gregs[REG_RIP]; }

/* A system call leaves the address after it in RCX. One that is to be restarted has been wound back by its two bytes. */
Activity capture_activity(const ucontext_t *context) {
    const greg_t *registers = context->uc_mcontext.gregs;
    if (registers[REG_RCX] == registers[REG_RIP] + 2) return WAITING;
    if (registers[REG_RCX] != registers[REG_RIP]) return RUNNING;
    return registers[REG_RAX] == -EINTR ? WAITING : RETURNING;
}
#else
static uintptr_t instruction(const ucontext_t *context) { return (uintptr_t)context->uc_mcontext.pc; }

/* A system call that is to be restarted has been wound back. The page before an instruction may not be there to read. */
Activity capture_activity(const ucontext_t *context) {
    const uint32_t system_call = 0xD4000001;
    const uint32_t *next = (const uint32_t *)instruction(context);
    if (next[0] == system_call) return WAITING;
    if (instruction(context) % 4096 == 0 || next[-1] != system_call) return RUNNING;
    return (int64_t)context->uc_mcontext.regs[0] == -EINTR ? WAITING : RETURNING;
}
#endif

/* A fault while a stack is read only loses that stack. Any other is Ruby's. */
static void faulted(int signal, siginfo_t *info, void *context) {
    if (escape) siglongjmp(*escape, 1);
    if (rubys_handler.sa_flags & SA_SIGINFO) rubys_handler.sa_sigaction(signal, info, context);
    else sigaction(SIGSEGV, &rubys_handler, NULL);
}

static bool is_frame(VALUE frame) {
    if (RB_SPECIAL_CONST_P(frame) || RB_BUILTIN_TYPE(frame) != RUBY_T_IMEMO) return false;
    VALUE kind = (RBASIC(frame)->flags >> RUBY_FL_USHIFT) & IMEMO_MASK;
    return kind == IMEMO_METHOD || kind == IMEMO_CODE;
}

static bool read_with_lines(void) { return stacks_read(ALL_LINES) && is_frame(stacks_innermost()); }
static bool read_without_lines(void) { return stacks_read(NO_LINES) && is_frame(stacks_innermost()); }

static bool in_c_function(void) {
    VALUE frame = Qnil;
    return rb_profile_frames(0, 1, &frame, NULL) && is_frame(frame) && NIL_P(rb_profile_frame_path(frame));
}

static bool has_frame(void) {
    VALUE frame = Qnil;
    return rb_profile_frames(0, 1, &frame, NULL) > 0;
}

static bool guarded(bool (*reading)(void)) {
    sigjmp_buf here;
    sigjmp_buf *outer = escape;
    volatile bool result = false;
    if (!sigsetjmp(here, 0)) {
        escape = &here;
        result = reading();
    }
    escape = outer;
    return result;
}

bool capture_in_ruby(void) { return __atomic_load_n(&capturing, __ATOMIC_SEQ_CST) && guarded(has_frame); }

static int note_code(struct dl_phdr_info *library, size_t size, void *data) {
    (void)size;
    (void)data;
    for (int at = 0; at < library->dlpi_phnum && code_count < MOST_LIBRARIES; at++) {
        const ElfW(Phdr) *header = &library->dlpi_phdr[at];
        if (header->p_type != PT_LOAD || !(header->p_flags & PF_X)) continue;
        code[code_count].start = library->dlpi_addr + header->p_vaddr;
        code[code_count++].bytes = header->p_memsz;
    }
    return 0;
}

/* Before Ruby 3.3, YJIT's code shows a frame before it has filled it, and keeps no line for the innermost one. */
bool capture_possible(const ucontext_t *context) {
    if (!old_jit || rb_during_gc()) return true;
    for (int at = 0; at < code_count; at++) {
        if (instruction(context) - code[at].start < code[at].bytes) return guarded(in_c_function);
    }
    return false;
}

/* The tables are for one thread at a time. Nothing waits for them inside a handler. */
static bool lock(void) {
    if (__atomic_exchange_n(&locked, true, __ATOMIC_SEQ_CST)) return false;
    if (__atomic_load_n(&capturing, __ATOMIC_SEQ_CST)) return true;
    __atomic_store_n(&locked, false, __ATOMIC_RELEASE);
    return false;
}

static void unlock(void) { __atomic_store_n(&locked, false, __ATOMIC_RELEASE); }

/* A thread without the GVL may be adding frames, which a collection that has just begun must not miss. */
void capture_await(void) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    while (__atomic_load_n(&locked, __ATOMIC_SEQ_CST)) sched_yield();
}

/* The GC's time is left to the allocation profiler, which knows its cause. */
Account *capture_charge(int64_t running, int64_t waiting) {
    if (!lock()) return NULL;
    Account *account = NULL;
    if (!rb_during_gc() && (guarded(read_with_lines) || guarded(read_without_lines))) {
        account = stacks_account(Qnil);
        account->running_seconds += (double)running / 1e9;
        account->waiting_seconds += (double)waiting / 1e9;
    }
    unlock();
    return account;
}

void capture_charge_again(Account *account, int64_t waiting) {
    if (!lock()) return;
    account->waiting_seconds += (double)waiting / 1e9;
    unlock();
}

void capture_start(bool jit) {
    old_jit = jit && RUBY_API_VERSION_CODE < 30300;
    code_count = 0;
    if (old_jit) dl_iterate_phdr(note_code, NULL);

    struct sigaction guard = {.sa_sigaction = faulted, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    struct sigaction before;
    sigemptyset(&guard.sa_mask);
    sigaction(SIGSEGV, NULL, &before);
    if (before.sa_sigaction != faulted) rubys_handler = before;
    sigaction(SIGSEGV, &guard, NULL);
    __atomic_store_n(&capturing, true, __ATOMIC_SEQ_CST);
}

void capture_stop(void) {
    __atomic_store_n(&capturing, false, __ATOMIC_SEQ_CST);
    capture_await();
    struct sigaction current;
    sigaction(SIGSEGV, NULL, &current);
    if (current.sa_sigaction == faulted) sigaction(SIGSEGV, &rubys_handler, NULL);
}

/* The thread that held the lock is gone. */
void capture_forked(void) { unlock(); }

#else

void capture_await(void) {}

#endif
