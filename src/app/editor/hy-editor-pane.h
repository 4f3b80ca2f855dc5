/* The text of the model, and of the files that it reads, with its errors and assertions.
 * It builds its contents when it is first mapped. It answers the document's show-source by moving the caret
 * and taking the focus; revealing it is up to the window. */
#pragma once

#include <adwaita.h>

#include "app/editor/hy-open-files.h"
#include "app/widgets/hy-shortcut.h"

#define HY_TYPE_EDITOR_PANE (hy_editor_pane_get_type())
G_DECLARE_FINAL_TYPE(HyEditorPane, hy_editor_pane, HY, EDITOR_PANE, AdwBin)

GtkWidget *hy_editor_pane_new(HyOpenFiles *open_files);
/* Those for saving too. */
const HyShortcut *hy_editor_pane_shortcuts(void);
/* Undo or redo from outside the text, as after a Save or a reload. */
void hy_editor_pane_step_history(HyEditorPane *self, gboolean redoes);
