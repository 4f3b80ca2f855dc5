/* Changes to a model's text, gathered first and made all at once. Private to this folder. */
#pragma once

#include "model/hy-model.h"

typedef struct HyEdits HyEdits;

/* Borrows the source. */
HyEdits *hy_edits_new(HySource *source);
/* Frees the edits, and returns the new text, which the caller frees. */
char *hy_edits_finish(HyEdits *edits);

/* Of replacements that overlap, only the first is made. An empty span inserts. */
void hy_edits_replace(HyEdits *edits, HySpan span, const char *text);
/* Takes out a statement, and its line if nothing else is on it. */
void hy_edits_remove(HyEdits *edits, HySpan statement);
/* A new line at the top level: below `neighbour` if that is not NULL and ends its line, else at the end. */
void hy_edits_add_line(HyEdits *edits, const HyAst *neighbour, const char *line);
/* Leaves an empty line before the next one that is added at the end. */
void hy_edits_end_paragraph(HyEdits *edits);
/* The start of the line, if only blanks stand before `offset` on it; else `offset`. */
guint hy_edits_indent_start(HySource *source, guint offset);

/* In single quotes, and on one line. The caller frees it. */
char *hy_quote(const char *text);
/* The last statement of that kind, or NULL. */
const HyAst *hy_last_statement(const HyTree *tree, HyAstKind kind);

/* The value of the last `set` line for the whole variable, or NULL. */
const HyAst *hy_find_set_value(const HyTree *tree, const char *name);

/* Whether it is set to something other than its default. */
gboolean hy_slot_is_changed(const HySettings *settings, HySlotKind kind, guint slot);

/* In each of these, `tree` is that of the source. */

/* Anchors the names that the text and the view use already. Call it before lines are added. A name that
 * only one number has needs no comment of its own, until `successor` (or NULL) hands it on. */
void hy_write_anchors(HyEdits *edits, const HyTree *tree, const HyModel *model, const HyViewSetup *view,
                      const HyModel *successor);
void hy_write_values(HyEdits *edits, const HyTree *tree, const HyModel *model, const HySettings *settings);
void hy_write_options(HyEdits *edits, const HyTree *tree, const HyModel *model, const HySettings *settings);
void hy_write_view(HyEdits *edits, const HyTree *tree, const HyViewSetup *old_view, const HyViewSetup *view);
