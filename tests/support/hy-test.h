/* Helpers that many tests share. */
#pragma once

#include "arc/hy-arc.h"

/* Within `tolerance` times the larger of 1 and the size of `want`. */
#define hy_assert_close(got, want, tolerance)                                                                \
  G_STMT_START {                                                                                             \
    double hy_got_ = (got), hy_want_ = (want);                                                               \
    if (!hy_test_is_close(hy_got_, hy_want_, (tolerance)))                                                   \
      g_error("%s: %s is %.17g, not %.17g", G_STRLOC, #got, hy_got_, hy_want_);                              \
  }                                                                                                          \
  G_STMT_END

/* A regular expression is found in the text. */
#define hy_assert_matches(text, pattern) hy_test_check_match(G_STRLOC, (text), (pattern))

/* Equal infinities, and two NaNs, are close. */
gboolean hy_test_is_close(double got, double want, double tolerance);
void hy_test_check_match(const char *place, const char *text, const char *pattern);

/* A new empty folder, removed with all in it when freed: g_autoptr(HyScratch) scratch = hy_scratch_new(). */
typedef struct HyScratch HyScratch;

HyScratch *hy_scratch_new(void);
void hy_scratch_free(HyScratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyScratch, hy_scratch_free)

/* These strings belong to the scratch folder. The name "" is the folder itself. */
const char *hy_scratch_path(HyScratch *scratch, const char *name);
/* Makes the folders in `name` too, and returns the path. */
const char *hy_scratch_write(HyScratch *scratch, const char *name, const char *text);
const char *hy_scratch_read(HyScratch *scratch, const char *name);
/* How many entries the folder has, hidden ones too. */
guint hy_scratch_count(HyScratch *scratch);

/* An arc whose state has these comma-separated names, from rows of t, j and the state. */
HyArc *hy_test_arc_new(const char *names, const double *rows, gsize n_rows);

/* Any finite double, with all exponents equally likely. */
double hy_test_random_bits(GRand *random);
