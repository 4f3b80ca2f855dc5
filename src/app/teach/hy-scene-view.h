/* The model's scene at the document's cursor, or else at the start of the solution. Dragging a shape sets
 * initial values. It makes itself invisible while the model has no scene. It has the signal of
 * hy-context-menu.h. */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"

#define HY_TYPE_SCENE_VIEW (hy_scene_view_get_type())
G_DECLARE_FINAL_TYPE(HySceneView, hy_scene_view, HY, SCENE_VIEW, GtkWidget)

GtkWidget *hy_scene_view_new(HyDocument *document);
