/* A slider that closes the t axes in on the Zeno time. It shows itself while jumps accumulate. */
#pragma once

#include <adwaita.h>

#include "app/explore/hy-explorer.h"

#define HY_TYPE_ZENO_ZOOM (hy_zeno_zoom_get_type())
G_DECLARE_FINAL_TYPE(HyZenoZoom, hy_zeno_zoom, HY, ZENO_ZOOM, GtkBox)

/* Call once. */
void hy_zeno_zoom_attach(HyZenoZoom *self, HyExplorer *explorer);
