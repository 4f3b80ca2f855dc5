/* How widgets are styled and painted on this display. */
#pragma once

/* Call once, before the first window. `resource_base` holds the folders of ui/. */
void hy_appearance_set_up(const char *resource_base);
