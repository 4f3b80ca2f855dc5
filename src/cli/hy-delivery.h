/* All that happens to an arc once it is solved or read. It is prepared first, so that a slip in an option or
 * a path does not show only after a long solve. */
#pragma once

#include "cli/hy-drawing.h"
#include "cli/hy-report.h"
#include "cli/hy-shaping.h"
#include "verify/hy-verify.h"

/* For --branch-csv. */
typedef struct {
  void (*write)(HyOutput *output, gconstpointer data);
  gconstpointer data;
  gboolean is_cut_short;
} HyBranchWriter;

typedef struct {
  HyShaping shaping;
  HyDrawing drawing;
  HySummaryParts summary;
  HyBranchWriter branch;
  GArray *files; /* private */
  gboolean is_json, uses_stdout;
  gboolean needs_whole_state; /* whatever is selected */
} HyDelivery;

/* For an arc with the columns of `like`, which `problem` (or NULL) gives. `delivery` starts as zeros, and is
 * to be cleared whatever the result. */
HyExit hy_delivery_init(HyDelivery *delivery, const HyArguments *arguments, const HyProblem *problem,
                        const HyArc *like);
void hy_delivery_clear(HyDelivery *delivery);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyDelivery, hy_delivery_clear)

/* Has the solve keep only the columns that are delivered. The request borrows from `delivery`. */
void hy_delivery_choose_columns(const HyDelivery *delivery, HySolveRequest *request);

/* Writes the files and the summary. One that fails does not keep the others from being written. */
HyExit hy_delivery_run(HyDelivery *delivery, HyArc *arc, const char *title);

gboolean hy_is_stdout(const char *path);
/* Opens standard output, or else a file by means of `opener`. It refuses to replace a model, or one of the
 * paths in `inputs`. */
HyExit hy_open_destination(const GPtrArray *inputs, const char *path,
                           HyOutput *(*opener)(const char *, GError **), HyOutput **output);
/* Commits what was opened so. A result that an interrupt cut short goes beside an older file, with a remark.
 */
HyExit hy_finish_result(HyOutput *output, const char *path, gboolean is_cut_short);
