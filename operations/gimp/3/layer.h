/* Validates, copies and renders layers that have live filters.
 * SPDX-License-Identifier: LGPL-3.0-or-later
 */

#pragma once

#include <libgimp/gimp.h>

/* Returns the only drawable if it is a layer, not a group, and no filter dialog
 * is open on it. Unless required_property is nullptr, one of its visible Sharpe
 * filters must have that property. */
GimpLayer *sharpe_get_target_layer (GimpDrawable **drawables,
                                    const char *required_property,
                                    GError **error);

/* Starts an undo group in which nothing is selected, because GIMP crops the
 * filters of a copied layer to the selection. Returns the saved selection, or
 * nullptr if it was empty. */
GimpChannel *sharpe_begin_edit (GimpImage *image);

/* Restores selection, makes result the selected layer and ends the group. */
void sharpe_end_edit (GimpImage *image, GimpChannel *selection,
                      GimpLayer *result);

/* Inserts an unlocked copy of layer, with its filters, directly above sibling.
 */
GimpLayer *sharpe_insert_copy (GimpLayer *layer, GimpLayer *sibling,
                               const char *name);

/* Returns a duplicate of image with no selection and no undo history. */
GimpImage *sharpe_duplicate_image (GimpImage *image);

/* Returns an unlocked copy of layer that is the only layer of a new image of
 * its size. The caller deletes that image. */
GimpLayer *sharpe_extract_layer (GimpLayer *layer);

/* Merges the filters of layer and returns its pixels within the image. */
GeglBuffer *sharpe_render_layer (GimpLayer *layer);

/* Converts image to 32-bit floating point, and keeps its transfer curve. */
void sharpe_convert_to_float (GimpImage *image);

/* Converts a gray image to non-linear RGB. The pixels of layer, one of its
 * layers, keep their heights. */
void sharpe_convert_to_rgb (GimpImage *image, GimpLayer *layer);

/* Creates an image whose only layer is returned. */
GimpLayer *sharpe_create_image (int width, int height, GimpImageType type,
                                GimpPrecision precision, const char *name);
