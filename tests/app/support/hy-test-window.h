/* For tests that drive the whole window. */
#pragma once

#include "app/window/hy-window.h"
#include "hy-test-gui.h"

/* In place of hy_test_gui_init(). */
void hy_test_window_init(int *argc, char ***argv);
/* Those of every window below. */
GSettings *hy_test_preferences(void);

/* An empty window on the screen, with the preferences as they are. */
HyWindow *hy_test_window_new(void);
/* A window with the default preferences on this text, compiled and solved. */
HyWindow *hy_test_window_with(const char *text);
/* Fails if the window or its document outlives that. No workspace is left for the next test. */
void hy_test_window_destroy(HyWindow *window);
/* For g_autoptr(HyTestWindow). */
typedef HyWindow HyTestWindow;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyTestWindow, hy_test_window_destroy)

/* Waits until nothing is under way, and returns the arc, or NULL if there is none. Borrowed. */
const HyArc *hy_test_solved(HyWindow *window);
/* `name` is a window's action without its prefix. `parameter` may be NULL. */
void hy_test_activate(HyWindow *window, const char *name, GVariant *parameter);
