// Calls a C++ solution. The main thread only reports on the thread that does the work.
// It is compiled apart from the solution, so that no name here can clash with theirs.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#include <sys/resource.h>
#endif
#ifdef __GLIBC__
#include <execinfo.h>
#endif

long long knight_path_call(const int *numbers, const char *cells);  // in adapter.hpp

static const size_t STACK = 256 << 20;
static const int TICK_MILLISECONDS = 50, FRAMES = 64;
static int requests, replies;
static volatile long number;  // of the call under way, or 0
static volatile double started, limit, watching;
static volatile bool finished;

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
    char line[2048];
    int size = snprintf(line, sizeof line, "\n\036knight-path %s %ld %.6f 0 %s\n", kind, call, used(), text);
    if (write(replies, line, size) < 0) _exit(1);  // nobody is listening any more
}

// Sends the signal and the addresses on the stack, which the parent turns into a line.
static void on_signal(int which) {
    char text[1536];
    int size = sprintf(text, "%d", which), depth = 0;
#ifdef __GLIBC__
    void *frames[FRAMES];
    depth = backtrace(frames, FRAMES);
    // A return address is just past its call. The third frame is the very spot of the signal.
    for (int i = 2; i < depth; i++) size += sprintf(text + size, " %p", (char *)frames[i] - (i > 2));
#endif
    bool is_deep = which == SIGSEGV && depth == FRAMES;
    report(which == SIGTERM ? "slow" : is_deep ? "deep" : "signal", number, text);
    _exit(1);
}

static void catch_signals() {
    const int caught[] = {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGTERM};
#ifdef _WIN32
    for (int which : caught) signal(which, on_signal);
#else
    static char spare[1 << 17];  // the handler must run when the stack is full
    stack_t stack = {};
    stack.ss_sp = spare, stack.ss_size = sizeof spare;
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_handler = on_signal, action.sa_flags = SA_ONSTACK;
    for (int which : caught) sigaction(which, &action, nullptr);
    sigaction(SIGBUS, &action, nullptr);
    sigaction(SIGTRAP, &action, nullptr);
#endif
#ifdef __GLIBC__
    void *frame;
    backtrace(&frame, 1);  // the first use loads a library, which a handler may not do
#endif
}

static void *serve(void *) {
    catch_signals();
    FILE *in = fdopen(requests, "r");
    long call;
    double seconds;
    int n[6];  // rows, cols, and the two squares
    while (fscanf(in, "%ld %lf %*s %*s %*s %d %d %d %d %d %d ", &call, &seconds, n, n + 1, n + 2,
                  n + 3, n + 4, n + 5) == 8) {
        size_t squares = (size_t)n[0] * n[1];
        char *cells = (char *)malloc(squares), answer[32];
        if (fread(cells, 1, squares, in) != squares) break;
        started = cpu_seconds(true) - watching, limit = seconds, number = call;
        sprintf(answer, "%lld", knight_path_call(n, cells));
        number = 0;
        report("answer", call, answer);
        free(cells);
    }
    finished = true;
    return nullptr;
}

// Before the solution's own globals are made, since those may print or read.
__attribute__((constructor(101))) static void take_the_pipes() {
    requests = dup(0), replies = dup(1);
    int nowhere = open(NOWHERE, O_RDWR);
    dup2(nowhere, 0), dup2(nowhere, 1);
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
