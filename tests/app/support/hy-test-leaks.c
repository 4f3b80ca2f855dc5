#define _GNU_SOURCE
#include "hy-test-leaks.h"

#include <gtk/gtk.h>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

/* GLib makes this as it is loaded, and abandons it on purpose once there are more quarks. */
#define FIRST_QUARK_TABLE (2048 * sizeof(char *))

/* GTK's file chooser loses a few files, errors and list links each time, none larger than this. The last go
 * when what it has cancelled comes back, a little after it has closed. */
#define LARGEST_LOSS 40
#define AFTERMATH_SECONDS 2

static gint has_started, choosers;

void __sanitizer_malloc_hook(const volatile void *block, size_t size);

void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
  if (g_atomic_int_get(&has_started) ? g_atomic_int_get(&choosers) > 0 && size <= LARGEST_LOSS
                                     : size == FIRST_QUARK_TABLE)
    __lsan_ignore_object((const void *)block);
}

static gboolean forget_chooser(gpointer data) {
  g_atomic_int_add(&choosers, -1);
  return G_SOURCE_REMOVE;
}

static void on_chooser_gone(gpointer data, GObject *chooser) {
  g_timeout_add_seconds(AFTERMATH_SECONDS, forget_chooser, NULL);
}

/* Stands before GTK's own, since the losses begin while the chooser is being made. */
GtkFileChooserNative *gtk_file_chooser_native_new(const char *title, GtkWindow *parent,
                                                  GtkFileChooserAction action, const char *accept_label,
                                                  const char *cancel_label) {
  __typeof__(&gtk_file_chooser_native_new) real = dlsym(RTLD_NEXT, __func__);
  g_atomic_int_inc(&choosers);
  GtkFileChooserNative *chooser = real(title, parent, action, accept_label, cancel_label);
  g_object_weak_ref(G_OBJECT(chooser), on_chooser_gone, NULL);
  return chooser;
}

/* It may also keep the folder that it is given. With a copy for it, the caller's own is still checked. */
gboolean gtk_file_chooser_set_current_folder(GtkFileChooser *chooser, GFile *folder, GError **error) {
  gboolean (*real)(GtkFileChooser *, GFile *, GError **) = dlsym(RTLD_NEXT, __func__);
  g_autoptr(GFile) copy = g_file_dup(folder);
  return real(chooser, copy, error);
}

void hy_test_excuse_library_leaks(void) {
  /* GLib 2.74 abandons its MIME tables, if it has made them, when it is first asked where they come from. */
  g_content_type_get_mime_dirs();
  g_atomic_int_set(&has_started, TRUE);
}
#else
void hy_test_excuse_library_leaks(void) {}
#endif
