// Calls a C++ solution. The main thread only reports on the thread that does the work.
// It is compiled apart from the solution, so that no name here can clash with theirs.
#include <cxxabi.h>
#include <exception>
#include <typeinfo>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#ifdef _WIN32
#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0601
#include <windows.h>
#else
#include <pthread.h>
#include <sys/resource.h>
#endif
#ifdef __GLIBC__
#include <execinfo.h>
#endif

// In adapter.hpp. Writes the answer as text, and returns the kind of reply.
const char *knight_path_call(const int *numbers, const char *cells, bool may_print, char *text);

static const size_t STACK = 256 << 20;
static const size_t MAX_TEXT = 128 << 10;
static const int TICK_MILLISECONDS = 50;
static const int FRAMES = 64;
static int requests, replies;
static volatile long number;  // of the call under way, or 0
static volatile double started, limit, watching;
static volatile bool finished;
static char *stack_top;

#ifdef _WIN32
static const char *NOWHERE = "NUL";
static double sum(FILETIME *times) {
    double ticks = 0;
    for (int i = 2; i < 4; i++) ticks += times[i].dwHighDateTime * 4294967296.0 + times[i].dwLowDateTime;
    return ticks / 1e7;
}
static double cpu_seconds(bool whole) {
    FILETIME t[4];
    if (whole) GetProcessTimes(GetCurrentProcess(), t, t + 1, t + 2, t + 3);
    else GetThreadTimes(GetCurrentThread(), t, t + 1, t + 2, t + 3);
    return sum(t);
}
#else
static const char *NOWHERE = "/dev/null";
static double cpu_seconds(bool whole) {
    timespec now;
    clock_gettime(whole ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}
#endif

static double used() {
    double seconds = cpu_seconds(true) - watching - started;
    return seconds > 0 ? seconds : 0;
}

static void report(const char *kind, long call, const char *text) {
    char line[MAX_TEXT];
    int size = snprintf(line, sizeof line, "\n\036knight-path %s %ld %.6f 0 %s\n", kind, call, used(), text);
    if (write(replies, line, size) < 0) _exit(1);  // nobody is listening any more
}

// Sends the signal and the addresses on the stack, which the parent turns into a line.
__attribute__((noinline)) static void end_by(int which, bool is_deep) {
    char text[1536];
    int size = sprintf(text, "%d", which);
#ifdef __GLIBC__
    void *frames[FRAMES];
    int depth = backtrace(frames, FRAMES);
    // A return address is just past its call. The fourth frame is the very spot of the signal.
    for (int i = 3; i < depth; i++) size += sprintf(text + size, " %p", (char *)frames[i] - (i > 3));
#endif
    const char *kind = "signal";
    if (is_deep) kind = "deep";
    if (which == SIGTERM) kind = "slow";
    report(kind, number, text);
    _exit(1);
}

#ifdef _WIN32
static void on_signal(int which) { end_by(which, false); }

static LONG WINAPI on_exception(EXCEPTION_POINTERS *error) {
    if (error->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW) end_by(SIGSEGV, true);
    return EXCEPTION_CONTINUE_SEARCH;
}
#else
// A full stack faults just past its end, with SIGSEGV on Linux and SIGBUS on macOS.
static void on_signal(int which, siginfo_t *info, void *) {
    size_t below = stack_top - (char *)info->si_addr;
    bool is_past_the_end = below > STACK - (1 << 20) && below < STACK + (1 << 20);
    end_by(which, (which == SIGSEGV || which == SIGBUS) && is_past_the_end);
    asm("");  // keeps this frame on the stack, so that the count of frames holds
}
#endif

// Each C++ library has its own words for an exception that nothing catches, so we use ours.
static void on_terminate() {
    if (const std::type_info *type = abi::__cxa_current_exception_type()) {
        const char *what = "";
        try {
            throw;
        } catch (const std::exception &error) {
            what = error.what();
        } catch (...) {
        }
        fprintf(stderr, "\nYour code threw %s: %s\n", abi::__cxa_demangle(type->name(), 0, 0, 0), what);
        fflush(stderr);
    }
    abort();
}

static void catch_signals() {
    std::set_terminate(on_terminate);
    const int caught[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGTERM};
#ifdef _WIN32
    for (int which : caught) signal(which, on_signal);
    ULONG spare = 1 << 18;  // the handler must run when the stack is full
    SetThreadStackGuarantee(&spare);
    AddVectoredExceptionHandler(1, on_exception);
#else
    static char spare[1 << 18];  // the handler must run when the stack is full
    stack_t stack = {};
    stack.ss_sp = spare;
    stack.ss_size = sizeof spare;
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_ONSTACK | SA_SIGINFO;
    for (int which : caught) sigaction(which, &action, nullptr);
    sigaction(SIGBUS, &action, nullptr);
    sigaction(SIGTRAP, &action, nullptr);
#endif
#ifdef __GLIBC__
    void *frame;
    backtrace(&frame, 1);  // the first use loads a library, which a handler may not do
#endif
}

// In this build the compiler zeroes every local variable, and we zero what `new` makes.
#ifdef KNIGHT_PATH_ZEROED
void *operator new(size_t size) { return calloc(size ? size : 1, 1); }
void operator delete(void *memory) noexcept { free(memory); }
#endif

static void *serve(void *) {
    stack_top = (char *)__builtin_frame_address(0);
    catch_signals();
    static char answer[MAX_TEXT - 100];
    char mode[16];
    FILE *in = fdopen(requests, "r");
    long call;
    double seconds;
    int n[6];  // rows, cols, and the two squares
    while (fscanf(in, "%ld %lf %*s %15s %*s %d %d %d %d %d %d ", &call, &seconds, mode, n, n + 1,
                  n + 2, n + 3, n + 4, n + 5) == 9) {
        const bool may_print = !strcmp(mode, "print");
        if (may_print) {  // straight to the parent, so that a hang loses nothing
            dup2(1, 2);
            dup2(replies, 1);
            setvbuf(stdout, nullptr, _IONBF, 0);
        }
        size_t squares = (size_t)n[0] * n[1];
        char *cells = (char *)malloc(squares);
        if (fread(cells, 1, squares, in) != squares) break;
        started = cpu_seconds(true) - watching;
        limit = seconds;
        number = call;
        const char *kind = knight_path_call(n, cells, may_print, answer);
        number = 0;
        report(kind, call, answer);
        free(cells);
    }
    finished = true;
    return nullptr;
}

// Runs before the solution's own globals are made, since those may print or read.
#ifdef __APPLE__  // whose GCC has no priorities, and which goes by the order of linking
__attribute__((constructor))
#else
__attribute__((constructor(101)))
#endif
static void take_the_pipes() {
    requests = dup(0);
    replies = dup(1);
    int nowhere = open(NOWHERE, O_RDWR);
    dup2(nowhere, 0);
    dup2(nowhere, 1);
    report("ready", 0, "");
}

int main() {
#ifdef _WIN32
    struct Start { static DWORD WINAPI run(void *) { serve(nullptr); return 0; } };
    CreateThread(nullptr, STACK, Start::run, nullptr, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
#else
    pthread_t worker;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK);
    if (pthread_create(&worker, &attributes, serve, nullptr)) return 1;
#endif
    const double before = cpu_seconds(false);
    for (int ticks_over = 0; !finished;) {
        usleep(TICK_MILLISECONDS * 1000);
        watching = cpu_seconds(false) - before;
        const long call = number;
        if (!call) continue;
        char peak[32] = "";
#ifdef __APPLE__  // which ignores the limit on memory
        rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        sprintf(peak, "%ld", usage.ru_maxrss);
#endif
#ifndef _WIN32
        // Give the worker a second in which to say where it is.
        if (used() > limit && ticks_over++ < 20) {
            if (ticks_over == 1) pthread_kill(worker, SIGTERM);
            continue;
        }
#endif
        report("tick", call, peak);
    }
    _exit(0);
}
