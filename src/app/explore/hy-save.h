/* Asks where to write a file, writes it on another thread, and tells the user how that went. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

typedef struct {
  const char *title;
  const char *filter_name;
  /* Follows the model's name in the name that is offered, and has the extension: "-jumps.csv". */
  const char *ending;
  /* Must leave an older file whole if it fails. */
  gboolean (*write)(gconstpointer data, const char *path, GError **error);
  gpointer data;
  GDestroyNotify free_data;
  /* Hides the parent's window once the file is written. */
  gboolean closes_parent;
} HySaveRequest;

/* Takes the request's data. */
void hy_save_ask(GtkWidget *parent, HyDocument *document, const HySaveRequest *request);
