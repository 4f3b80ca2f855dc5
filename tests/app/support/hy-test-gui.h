/* For tests that drive real widgets. A wait that is not met within a minute fails the test. */
#pragma once

#include <adwaita.h>

/* In place of g_test_init(). run-headless gives each program an empty home folder of its own. */
void hy_test_gui_init(int *argc, char ***argv);

/* Runs the main loop until the condition holds. */
#define HY_WAIT_UNTIL(condition)                                                                             \
  G_STMT_START {                                                                                             \
    gint64 hy_since = g_get_monotonic_time();                                                                \
    while (!(condition))                                                                                     \
      hy_test_iterate(hy_since, G_STRLOC ": " #condition);                                                   \
  }                                                                                                          \
  G_STMT_END
void hy_test_iterate(gint64 since, const char *awaited);
/* Waits until the widget's window has been laid out and painted once more. */
void hy_test_wait_for_frame(GtkWidget *widget);
/* Shows the widget in a new window, and waits for its first frame. The caller destroys the window. */
GtkWindow *hy_test_show(GtkWidget *widget, int width, int height);

/* The accessible name: the LABEL property, else the text of a label or button, else the tooltip. The caller
 * frees it. NULL if there is none. */
char *hy_test_name_of(GtkWidget *widget);
/* The first mapped widget of that type below `root` (NULL: in any window) whose name contains `name` (NULL:
 * any), or NULL. A whole name is preferred to a part. */
GtkWidget *hy_test_lookup(gpointer root, GType type, const char *name);
/* Waits for it. */
gpointer hy_test_find(gpointer root, GType type, const char *name);
/* Whether a mapped label below `root` contains the text. */
gboolean hy_test_shows_text(gpointer root, const char *text);
/* Fails if a mapped button, entry, slider or the like below `root` has no accessible name. */
void hy_test_assert_controls_named(gpointer root);

/* Waits for a sensitive button or check button of that name, and clicks it. */
void hy_test_click(gpointer root, const char *name);
/* Replaces the text of the entry of that name, and presses Enter. */
void hy_test_enter(gpointer root, const char *name, const char *text);
/* Real key presses, as xdotool names them ("Escape", "ctrl+s"), sent to the widget's window. Wait for their
 * effect. */
void hy_test_press(gpointer widget, const char *keys);
/* Runs xdotool with the pointer at (x, y) of the widget: "click 1", "mousedown 1", or NULL only to move. */
void hy_test_point(gpointer widget, double x, double y, const char *command);
/* Waits for a file chooser and answers it; NULL cancels. */
void hy_test_choose_file(const char *path);

/* The widget as the X server shows it after its next frame: RGB24. The caller destroys it. */
cairo_surface_t *hy_test_capture(gpointer widget);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
/* Pixels within `tolerance`, in each channel, of the colour 0xRRGGBB. */
guint hy_test_count_color(cairo_surface_t *image, guint32 color, guint tolerance);
/* Pixels that differ; the images must be of one size. */
guint hy_test_count_differences(cairo_surface_t *a, cairo_surface_t *b);
/* Where $HYARC_SCREENSHOTS names a folder, writes the widget there as NAME.png, for a person to look at. */
void hy_test_screenshot(gpointer widget, const char *name);
