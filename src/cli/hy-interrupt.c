#include "cli/hy-interrupt.h"

#include <signal.h>
#include <unistd.h>

/* timeout(1) and job schedulers send one signal twice: to the process, and to its group. */
#define ECHO_MICROSECONDS 500000

static GCancellable *interrupt;
static int is_catching, caught_signal;

/* Runs on a thread of its own, and not in a signal handler, so it may take locks. */
static void on_signal(int number) {
  static gint64 caught_time;
  if (g_atomic_int_get(&is_catching) && g_atomic_int_compare_and_exchange(&caught_signal, 0, number)) {
    caught_time = g_get_monotonic_time();
    g_cancellable_cancel(interrupt);
  } else if (!caught_time || g_get_monotonic_time() - caught_time > ECHO_MICROSECONDS) {
    _exit(HY_EXIT_SIGNAL + number);
  }
}

#ifdef G_OS_UNIX
static gpointer await_signals(gpointer signals) {
  for (int number; sigwait(signals, &number) == 0;)
    on_signal(number);
  return NULL;
}

void hy_signals_init(void) {
  static sigset_t signals;
  interrupt = g_cancellable_new();
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  g_thread_unref(g_thread_new("signals", await_signals, &signals));
}
#else
/* Windows forgets a handler once it has called it. */
static void on_console_signal(int number) {
  signal(number, on_console_signal);
  on_signal(number);
}

void hy_signals_init(void) {
  interrupt = g_cancellable_new();
  signal(SIGINT, on_console_signal);
}
#endif

GCancellable *hy_interrupt_catch(void) {
  g_atomic_int_set(&is_catching, TRUE);
  return interrupt;
}

HyExit hy_interrupt_release(void) {
  g_atomic_int_set(&is_catching, FALSE);
  int number = g_atomic_int_get(&caught_signal);
  return number ? HY_EXIT_SIGNAL + number : HY_EXIT_OK;
}
