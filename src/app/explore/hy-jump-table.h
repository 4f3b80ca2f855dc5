/* A row for each jump of an arc. Only the rows in sight cost anything.
 *
 * Signals, both (HyJumpTable *, guint jump, gpointer):
 *   jump-selected    the user chose a row
 *   jump-activated   with a double click or Enter */
#pragma once

#include <adwaita.h>

#include "arc/hy-arc.h"

#define HY_TYPE_JUMP_TABLE (hy_jump_table_get_type())
G_DECLARE_FINAL_TYPE(HyJumpTable, hy_jump_table, HY, JUMP_TABLE, AdwBin)

/* Shows the first few of the columns (guint) before and after each jump. `arc` may be NULL. */
void hy_jump_table_set_arc(HyJumpTable *self, HyArc *arc, const GArray *columns);
/* Scrolls to the row, and emits nothing. GTK_INVALID_LIST_POSITION selects none. */
void hy_jump_table_select(HyJumpTable *self, guint jump);
