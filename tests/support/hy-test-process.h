/* Runs a program as a user would, under caps on time and memory. */
#pragma once

#include <gio/gio.h>

/* Any member may be left zero. */
typedef struct {
  const char *folder;
  const char *const *environment; /* further "NAME=VALUE", ending in NULL */
  guint cpu_seconds;              /* 0: 60. Processor time, so a busy machine does not matter. */
  guint megabytes;                /* 0: 4000 */
  gsize file_bytes;               /* the largest file that it may write */
} HyLaunch;

typedef struct {
  int status; /* minus the signal's number if one ended it */
  char *out, *err;
} HyFinished;

/* With pipes for standard output and error. `launch` may be NULL. */
GSubprocess *hy_process_start(const HyLaunch *launch, const char *const *argv);
/* Reads what is left in the pipes, waits, and unrefs the process. */
HyFinished *hy_process_finish(GSubprocess *process);
void hy_finished_free(HyFinished *finished);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyFinished, hy_finished_free)

/* Puts this process under such caps. */
void hy_process_cap_self(guint cpu_seconds, guint megabytes);

/* The hyarc-cli of this build, from the environment's HYARC_CLI. */
const char *hy_cli_path(void);
/* `arguments` are split as a shell would, but nothing in them is expanded. */
GSubprocess *hy_cli_start(const HyLaunch *launch, const char *arguments);
/* Runs it to its end, and fails unless that has this exit status. */
HyFinished *hy_cli_run(const HyLaunch *launch, int status, const char *format, ...) G_GNUC_PRINTF(3, 4);
