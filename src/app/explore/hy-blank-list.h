/* A list of blank items, for a view whose cells need no more than their position. */
#pragma once

#include <gio/gio.h>

#define HY_TYPE_BLANK_LIST (hy_blank_list_get_type())
G_DECLARE_FINAL_TYPE(HyBlankList, hy_blank_list, HY, BLANK_LIST, GObject)

/* The rows that remain keep their widgets, their selection and their place on the screen. */
void hy_blank_list_resize(HyBlankList *self, guint count);
