/* Asks where to write a file, writes it on another thread, and tells the user how that went. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"
#include "view/hy-picture.h"

typedef struct {
  const char *title;
  const char *filter_name; /* or NULL */
  /* Follows the model's name in the name that is offered, and has the extension: "-jumps.csv". */
  const char *ending;
  /* Must leave an older file whole if it fails. */
  gboolean (*write)(gpointer data, const char *path, const HyWatch *watch, GError **error);
  gpointer data;
  GDestroyNotify free_data;
  /* As in HyErrand. It must last. */
  const char *heading;
} HySaveRequest;

/* Takes the request's data. A `parent` that is a dialog is closed once the file is written. */
void hy_save_ask(GtkWidget *parent, HyDocument *document, const HySaveRequest *request);
