/* Whoever waits for long work. */
#pragma once

#include <gio/gio.h>

/* Any member may be NULL. The functions are called on the thread that works. */
typedef struct {
  GCancellable *cancellable;
  void (*progress)(double share, gpointer data);
  gpointer data;
  /* Takes what there is so far of a result that fills in: a HyBundle, or a HyBasin. */
  void (*take_part)(gpointer part, gpointer data);
} HyWatch;

static inline void hy_watch_report(const HyWatch *watch, double share) {
  if (watch->progress)
    watch->progress(share, watch->data);
}
