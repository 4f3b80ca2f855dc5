/* Helpers for the tests of HyEQ files. */
#pragma once

#include "hy-test.h"
#include "hyeq/hy-open.h"

/* The file must open. `options` may be NULL. */
HyModel *hy_test_open(const char *path, const HyOpenOptions *options);
/* The file must not open; returns the error as it is shown. The caller frees it. */
char *hy_test_refusal(const char *path, const HyOpenOptions *options, HyOpenReport *report);
/* "IN: VALUES" for C and f, or D and g, at t = 0 and j = 0; or the text of a fault that they need. `x` may be
 * NULL for the initial state, and `assignment` may be NULL. The caller frees it. */
char *hy_test_data_at(const HyModel *model, HyBlockKind kind, const char *x, const char *assignment);
/* With spaces between them, and minor ones in brackets. The caller frees it. */
char *hy_test_names(const HyVariables *variables);

#define hy_assert_text(expression, want)                                                                     \
  G_STMT_START {                                                                                             \
    g_autofree char *hy_text_ = (expression);                                                                \
    g_assert_cmpstr(hy_text_, ==, (want));                                                                   \
  }                                                                                                          \
  G_STMT_END

#define hy_assert_text_matches(expression, pattern)                                                          \
  G_STMT_START {                                                                                             \
    g_autofree char *hy_text_ = (expression);                                                                \
    hy_assert_matches(hy_text_, (pattern));                                                                  \
  }                                                                                                          \
  G_STMT_END
