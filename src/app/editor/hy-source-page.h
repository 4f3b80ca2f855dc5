/* The text view for one file, with what the compiler has to say about its lines. */
#pragma once

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#include "app/document/hy-document.h"
#include "app/editor/hy-edited-file.h"

#define HY_TYPE_SOURCE_PAGE (hy_source_page_get_type())
G_DECLARE_FINAL_TYPE(HySourcePage, hy_source_page, HY, SOURCE_PAGE, AdwBin)

/* Where two fall on one line, the margin shows the later. */
typedef enum {
  HY_REMARK_HOLDS,
  HY_REMARK_WARNING,
  HY_REMARK_FAILS,
  HY_REMARK_ERROR,
  HY_N_REMARKS,
} HyRemark;

HySourcePage *hy_source_page_new(HyDocument *document, HyEditedFile *file);

/* Borrowed. */
GtkSourceView *hy_source_page_get_view(HySourcePage *self);
/* FALSE while a line is too long for the view, and a notice stands in its place. */
gboolean hy_source_page_shows_text(HySourcePage *self);

/* Takes the focus. Lines and columns count from 1; with line 0 the caret stays. */
void hy_source_page_go_to(HySourcePage *self, guint line, guint column);

void hy_source_page_clear_remarks(HySourcePage *self);
/* Marks the line, underlines what is wrong, and shows the message under the pointer.
 * It does nothing if the text is no longer that of the span's source. */
void hy_source_page_add_remark(HySourcePage *self, HyRemark remark, HySpan span, const char *message);
