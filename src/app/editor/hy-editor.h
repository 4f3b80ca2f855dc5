/* The contents of the editor pane: a page for each file, the tools above, and the verdict below. */
#pragma once

#include <adwaita.h>

#include "app/editor/hy-open-files.h"

#define HY_TYPE_EDITOR (hy_editor_get_type())
G_DECLARE_FINAL_TYPE(HyEditor, hy_editor, HY, EDITOR, AdwBin)

GtkWidget *hy_editor_new(HyOpenFiles *open_files);
/* As hy_document_show_source(). With line 0 the caret stays. */
void hy_editor_go_to(HyEditor *self, const char *path, guint line, guint column);
/* Undoes or redoes a step in the file that changed last, and asks for that to be shown. */
void hy_editor_step_history(HyEditor *self, gboolean redoes);
