/* For tests that type into the real window. */
#pragma once

#include <gtksourceview/gtksource.h>

#include "hy-test-models.h"
#include "hy-test-window.h"
#include "hy-test.h"

HyWindow *hy_test_window_on(const char *path);
/* Opens the editor if need be, and returns the buffer that it shows. */
GtkTextBuffer *hy_test_buffer(HyWindow *window);
/* Types `replacement` over the first `old` in that buffer. */
void hy_test_edit(HyWindow *window, const char *old, const char *replacement);
/* Real keys. A newline is Enter. */
void hy_test_type(HyWindow *window, const char *text);
gboolean hy_test_buffer_has(HyWindow *window, const char *text);
gboolean hy_test_is_modified(HyWindow *window);
void hy_test_assert_first_jump(HyWindow *window, double t);
/* A MAT file in which x is this number. */
void hy_test_write_mat(const char *path, double x);
/* Waits for a dialog with this heading, and presses its button. */
void hy_test_answer(const char *heading, const char *button);
/* Lets the user's text go, so that it leaves no draft for the next test. */
void hy_test_discard(HyWindow *window);
