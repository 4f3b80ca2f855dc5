/* Shows any kind of view that has no page of its own, by the `draw` of its row in view/hy-view-kinds.h. It
 * has the signal of hy-context-menu.h. */
#pragma once

#include <adwaita.h>

#include "app/explore/hy-explorer.h"

#define HY_TYPE_PICTURE_PAGE (hy_picture_page_get_type())
G_DECLARE_FINAL_TYPE(HyPicturePage, hy_picture_page, HY, PICTURE_PAGE, GtkWidget)

GtkWidget *hy_picture_page_new(HyExplorer *explorer);
