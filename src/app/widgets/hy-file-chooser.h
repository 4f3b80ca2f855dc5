/* Asks for one file, with the platform's own dialog. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  const char *title;
  GtkFileChooserAction action;
  /* Any of these may be NULL. */
  const char *filter_name;
  const char *patterns; /* separated by spaces: "*.hyarc *.m" */
  const char *suggested_name;
  GFile *folder;
} HyFileQuestion;

/* `file` is NULL if the user chose none. */
typedef void (*HyFileChosen)(GFile *file, gpointer owner);

/* `owner` is a GObject, kept alive until `chosen` has been called, which happens exactly once. */
void hy_choose_file(GtkWidget *parent, const HyFileQuestion *question, HyFileChosen chosen, gpointer owner);
