/* The program `hyarc`: its command line, its styles, and the actions that are not one window's. */
#pragma once

#include <adwaita.h>

#include "app/window/hy-window.h"

#define HY_TYPE_APPLICATION (hy_application_get_type())
G_DECLARE_FINAL_TYPE(HyApplication, hy_application, HY, APPLICATION, AdwApplication)

HyApplication *hy_application_new(GSettings *preferences);
/* An empty window that is not shown yet. The application must be registered. */
HyWindow *hy_application_add_window(HyApplication *self);
