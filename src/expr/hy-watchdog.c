#include "expr/hy-graph-private.h"
#include "expr/hy-machine.h"

#ifdef G_OS_UNIX
#include <sys/mman.h>
#endif

/* GLib aborts when an allocation fails, so this much is kept free: for all that is allocated between two
 * polls, for arrays by node that others keep, and for the registers that even an abandoned graph needs. */
#define HEADROOM ((gsize)32 << 20)
#define HEADROOM_PER_NODE 24
/* A smaller array counts as work, and comes out of the headroom. */
#define SMALLEST_TRIED (HEADROOM / 8)
#define BYTES_PER_WORK (SMALLEST_TRIED / HY_WORK_BETWEEN_POLLS)

void hy_graph_watch(HyGraph *graph, HyWatchdog *watchdog) {
  graph->watchdog = watchdog;
}

gboolean hy_graph_is_abandoned(const HyGraph *graph) {
  return graph->watchdog != NULL && graph->watchdog->has_given_up;
}

/* The block is never touched, so this takes microseconds. A malloc() that is being debugged would fill it. */
static gboolean can_allocate(gsize bytes) {
#ifdef G_OS_UNIX
  void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return block != MAP_FAILED && munmap(block, bytes) == 0;
#else
  g_autofree gpointer block = g_try_malloc(bytes);
  return block != NULL;
#endif
}

static gboolean ask(const HyGraph *graph, gsize bytes) {
  HyWatchdog *watchdog = graph->watchdog;
  bytes += HEADROOM + (gsize)HEADROOM_PER_NODE * graph->size;
  if (graph->size > watchdog->n_registers)
    bytes += (graph->size - watchdog->n_registers) * HY_REGISTER_BYTES;
  const gboolean has_memory = can_allocate(bytes);
  watchdog->has_given_up = !watchdog->may_go_on(has_memory, watchdog->data) || !has_memory;
  watchdog->work = watchdog->has_given_up ? HY_WORK_BETWEEN_POLLS : 0;
  return !watchdog->has_given_up;
}

gboolean hy_graph_may_work(const HyGraph *graph, gsize work) {
  HyWatchdog *watchdog = graph->watchdog;
  if (watchdog == NULL || watchdog->has_given_up)
    return watchdog == NULL;
  watchdog->work += work;
  return watchdog->work < HY_WORK_BETWEEN_POLLS || ask(graph, 0);
}

gboolean hy_graph_may_allocate(const HyGraph *graph, gsize bytes) {
  if (graph->watchdog == NULL || graph->watchdog->has_given_up || bytes < SMALLEST_TRIED)
    return hy_graph_may_work(graph, bytes / BYTES_PER_WORK);
  return ask(graph, bytes);
}
