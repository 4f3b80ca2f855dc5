/* Moves the document's playback cursor along hybrid time. It belongs under the plots. */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"
#include "app/widgets/hy-shortcut.h"

#define HY_TYPE_PLAYBACK_BAR (hy_playback_bar_get_type())
G_DECLARE_FINAL_TYPE(HyPlaybackBar, hy_playback_bar, HY, PLAYBACK_BAR, AdwBin)

GtkWidget *hy_playback_bar_new(HyDocument *document);

/* Adds the actions play (which pauses too), rewind, previous-jump and next-jump to the window. */
void hy_playback_bar_add_actions(HyPlaybackBar *self, GActionMap *window);
const HyShortcut *hy_playback_bar_shortcuts(void);
