/* Reads and compares ARGB32 and RGB24 images. */
#pragma once

#include "render/hy-cairo.h"

typedef cairo_surface_t HyImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyImage, cairo_surface_destroy)

/* The largest difference, in any channel and from 0 to 255, between a colour and the device pixel at a point.
 */
int hy_pixels_distance(HyImage *image, double x, double y, HyColor color);

/* Fails unless the images have the same size, and in every block of 4 by 4 pixels the same mean colour to
 * within `tolerance` of 255. That forgives the way in which edges are smoothed, but no missing line or dot.
 */
void hy_pixels_assert_alike(HyImage *first, HyImage *second, double tolerance);
